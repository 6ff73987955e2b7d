import { labelOf } from '@isoline/analysis';
import type { Lab, Trial } from '@isoline/lab';
import Papa from 'papaparse';

/** What one record stands for. */
export type Grain = 'runs' | 'improvements';

const KEYS = ['id', 'cell', 'replicate'];

// How each format begins, by which a file of it can be told from another.
export const CSV_START = KEYS.join();
export const JSON_LINES_START = '{"id":';

/** A genome is no column: pandas and spreadsheets would read it as a number. */
const RUN_COLUMNS: Record<string, (trial: Trial) => unknown> = {
  seed: ({ seed }) => seed,
  problemSeed: ({ problem }) => problem?.seed,
  status: ({ status }) => status,
  stopReason: ({ stopReason }) => stopReason,
  evaluations: ({ evaluations }) => evaluations,
  generations: ({ generations }) => generations,
  success: ({ hitAt }) => hitAt !== null,
  hitAt: ({ hitAt }) => hitAt,
  bestFitness: ({ best }) => best?.fitness,
  bestEvaluation: ({ best }) => best?.evaluation,
  seconds: ({ seconds }) => seconds,
  digest: ({ digest }) => digest,
  message: ({ message }) => message,
};

const improvementsOf = ({ curve }: Trial): { evaluation: number; fitness: number }[] =>
  curve!.evaluations.map((evaluation, at) => ({ evaluation, fitness: curve!.fitness[at] }));

/** Text that a spreadsheet would take for a formula gets an apostrophe. */
const csvLines = (rows: unknown[][]): string =>
  rows.length === 0
    ? ''
    : `${Papa.unparse(rows, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;

/** A tidy table, with a column for each thing that the sweep varies. */
export async function* csvOf(lab: Lab, id: string, grain: Grain): AsyncGenerator<string> {
  const { cells } = await lab.design(id);
  const columns = grain === 'runs' ? Object.keys(RUN_COLUMNS) : ['evaluation', 'fitness'];
  const factors = Object.keys(cells[0].settings);
  const headingOf = (name: string): string =>
    [...KEYS, ...columns].includes(name) ? `settings.${name}` : name;
  yield csvLines([[...KEYS, ...factors.map(headingOf), ...columns]]);

  for await (const trial of lab.trials(id, { curves: grain === 'improvements' })) {
    const settings = factors
      .map((name) => cells[trial.cell].settings[name])
      .map((value) => (typeof value === 'number' ? value : labelOf(value)));
    const rows: unknown[][] =
      grain === 'runs'
        ? [Object.values(RUN_COLUMNS).map((valueOf) => valueOf(trial))]
        : improvementsOf(trial).map(({ evaluation, fitness }) => [evaluation, fitness]);
    yield csvLines(rows.map((row) => [trial.id, trial.cell, trial.replicate, ...settings, ...row]));
  }
}

/** A run's line is its whole summary, with its cell's settings. */
export async function* jsonLinesOf(lab: Lab, id: string, grain: Grain): AsyncGenerator<string> {
  const { cells } = await lab.design(id);
  for await (const trial of lab.trials(id, { curves: grain === 'improvements' })) {
    const { cell, replicate } = trial;
    const keys = { id: trial.id, cell, replicate, settings: cells[cell].settings };
    const records = grain === 'runs' ? [trial] : improvementsOf(trial);
    yield records.map((record) => `${JSON.stringify({ ...keys, ...record })}\n`).join('');
  }
}
