import {
  type Achievement,
  achievementsIn,
  differencesIn,
  hasConstraints,
  hasNoise,
  hasObjectives,
  impliedPaths,
  labelOf,
} from '@isoline/statistics';
import type { Lab, Trial } from '@isoline/lab';
import { withoutReading } from '../wording';
import { csvText, type Rows } from './csv';
import { designBehind } from './design';

/** What one record stands for. */
export type RowKind = 'runs' | 'improvements';

const KEYS = ['id', 'cell', 'replicate'];

// How each format begins, by which a file of it can be told from another.
export const CSV_START = KEYS.join();
export const JSON_LINES_START = '{"id":';

type RunColumns = Record<string, (trial: Trial, achievement: Achievement) => unknown>;

/** A genome is no column: pandas and spreadsheets would read it as a number. */
const RUN_COLUMNS: RunColumns = {
  seed: ({ seed }) => seed,
  problemSeed: ({ problem }) => problem?.seed,
  status: ({ status }) => status,
  stopReason: ({ stopReason }) => stopReason,
  evaluations: ({ evaluations }) => evaluations,
  generations: ({ generations }) => generations,
  success: (_, { isHit }) => isHit,
  hitAt: ({ hitAt }, { isHit }) => (isHit ? hitAt : null),
  bestFitness: (_, { best }) => (Number.isNaN(best) ? null : best),
  bestEvaluation: ({ best }, { isInfeasible }) => (isInfeasible ? null : best?.evaluation),
  seconds: ({ seconds }) => seconds,
  digest: ({ digest }) => digest,
  message: ({ message }) => message,
};

/** Under noise, `bestFitness` is the mean of fresh evaluations, and this is the draw that made the genome the best. */
const NOISE_COLUMNS: RunColumns = { bestDraw: ({ best }) => best?.fitness };

/** Where no point is feasible there is no `bestFitness`, and this is the least violation. */
const CONSTRAINT_COLUMNS: RunColumns = {
  feasible: ({ best }) => best?.feasible,
  violation: ({ best }) => best?.violation,
};

/** With several objectives, `bestFitness` is the hypervolume too, since that is what the statistics read. */
const FRONT_COLUMNS: RunColumns = {
  hypervolume: ({ hypervolume }) => hypervolume,
  frontSize: ({ front }) => front?.size,
};

const improvementsOf = ({ curve }: Trial): { evaluation: number; fitness: number }[] =>
  curve!.evaluations.map((evaluation, at) => ({ evaluation, fitness: curve!.fitness[at] }));

export const csvOf = (lab: Lab, id: string, rowKind: RowKind): AsyncGenerator<string> =>
  csvText(recordsTable(lab, id, rowKind));

/** A tidy table, with a column for each factor, and for each other resolved setting that differs between the cells. */
export async function* recordsTable(lab: Lab, id: string, rowKind: RowKind): Rows {
  const design = await designBehind(lab, id);
  const achievementOf = achievementsIn(design);
  const runColumns = {
    ...RUN_COLUMNS,
    ...(hasObjectives(design) && FRONT_COLUMNS),
    ...(hasNoise(design) && NOISE_COLUMNS),
    ...(hasConstraints(design) && CONSTRAINT_COLUMNS),
  };
  const columns = rowKind === 'runs' ? Object.keys(runColumns) : ['evaluation', 'fitness'];
  const factors = Object.keys(design.cells[0].settings);
  const differences = differencesIn(design);
  const paths = impliedPaths(design, differences);
  const taken = [...KEYS, ...columns];
  yield [
    [
      ...KEYS,
      ...factors.map((name) => (taken.includes(name) ? `settings.${name}` : name)),
      ...paths.map((path) => ([...taken, ...factors].includes(path) ? `resolved.${path}` : path)),
      ...columns,
    ],
  ];

  const settings = design.cells.map((cell, index) =>
    [
      ...factors.map((name) => cell.settings[name]),
      ...paths.map((path) => differences.resolved[index][path] ?? ''),
    ].map((value) => (typeof value === 'number' ? value : labelOf(value))),
  );
  for await (const trial of lab.trials(id, { curves: rowKind === 'improvements' })) {
    const { cell, replicate } = trial;
    const achievement = achievementOf(trial);
    const rows: unknown[][] =
      rowKind === 'runs'
        ? [Object.values(runColumns).map((valueOf) => valueOf(trial, achievement))]
        : improvementsOf(trial).map(({ evaluation, fitness }) => [evaluation, fitness]);
    yield rows.map((row) => [trial.id, cell, replicate, ...settings[cell], ...row]);
  }
}

/** A run's line is its whole summary, with its cell's settings and what the statistics make of it. */
export async function* jsonLinesOf(lab: Lab, id: string, rowKind: RowKind): AsyncGenerator<string> {
  const design = await designBehind(lab, id);
  const achievementOf = achievementsIn(design);
  const { resolved } = differencesIn(design);
  for await (const trial of lab.trials(id, { curves: rowKind === 'improvements' })) {
    const { cell, replicate } = trial;
    const { settings } = design.cells[cell];
    const keys = { id: trial.id, cell, replicate, settings, resolved: resolved[cell] };
    const { isHit: success, best: bestFitness } = achievementOf(trial);
    const records =
      rowKind === 'runs'
        ? [{ ...trial, problem: withoutReading(trial.problem!), success, bestFitness }]
        : improvementsOf(trial);
    yield records.map((record) => `${JSON.stringify({ ...keys, ...record })}\n`).join('');
  }
}
