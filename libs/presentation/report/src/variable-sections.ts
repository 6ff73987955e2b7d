import { type Axis, barChart, type Point, scatterChart } from '@isoline/charts';
import { InputError } from '@isoline/core';
import type { Champion, Evaluation, Importance } from '@isoline/lab';
import { spaceOf, type Value, type Variable } from '@isoline/landscapes';
import { labelOf } from '@isoline/statistics';
import { type Block, type Figure, figures, note, type Section, tableOf, text } from './document';
import { entriesOf, type Entry } from './entries';
import { fitnessRangeOf } from './fitness-range';
import type { RunContext } from './run-context';
import { percent, rounded, shortened } from './wording';

const MAX_ROWS = 100;
const MAX_BARS = 30;
const MAX_PANELS = 16;
/** Of one list. */
const MAX_PLACES = 6;
const MAX_DOTS = 600;
/** Of all the points that are held to be drawn. */
const MAX_VALUES = 1_000_000;
const GREY = 7;

export function bestPointSection({ summary: { best } }: RunContext): Section | undefined {
  if (!best?.variables && !best?.constraints) return undefined;
  return { title: titleOfBest(best), blocks: pointBlocks(best) };
}

export const titleOfBest = ({ feasible }: Champion): string =>
  feasible === false ? 'The point with the least violation' : 'Best point';

/** With spaces, a long list breaks between its values and not within them. */
const spaced = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map((own) => JSON.stringify(own)).join(', ')}]` : labelOf(value);

/** A table of each that the point has. */
export function pointBlocks({
  variables = {},
  constraints = [],
  metrics = {},
}: Partial<Pick<Evaluation, 'variables' | 'constraints' | 'metrics'>>): Block[] {
  const rowsOf = (values: object): string[][] =>
    Object.entries(values).map(([name, value]) => [name, shortened(spaced(value), 2000)]);
  const listed = (what: string, rows: string[][], last?: string): Block[] => {
    const words = [what, 'Value', ...(last ? [last] : [])];
    const columns = words.map((word, at) => [word, (row: string[]) => row[at]] as const);
    const table = tableOf(rows.slice(0, MAX_ROWS), columns, []);
    const cut = note(`The first ${MAX_ROWS} of ${rounded(rows.length)}.`);
    return rows.length === 0 ? [] : rows.length > MAX_ROWS ? [table, cut] : [table];
  };
  return [
    ...listed('Variable', rowsOf(variables)),
    ...listed(
      'Constraint',
      constraints.map((value, at) => [
        `constraints[${at}]`,
        String(value),
        value > 0 ? 'no' : 'yes',
      ]),
      'Met',
    ),
    ...listed('Metric', rowsOf(metrics)),
  ];
}

/** How much each variable mattered, and the fitness against each. */
export async function variablesSection(
  context: Omit<RunContext, 'story'>,
): Promise<Section | undefined> {
  const { lab, summary } = context;
  const { id, problem, best, evaluations } = summary;
  const { variables, loci } = spaceOf(problem!);
  if (!variables || !(best ?? summary.front)) return undefined;
  const { declared } = variables;
  const importance = await lab.importance(id).catch((error: unknown) => {
    if (error instanceof InputError) return error.message;
    throw error;
  });
  const names =
    typeof importance === 'string'
      ? Object.keys(declared)
      : importance.variables.map(({ name }) => name);
  const entries = names
    .filter((name) => declared[name].type !== 'permutation')
    .map((name) => entriesOf(name, declared[name]));
  const drawn = entries.flatMap((own) => own.slice(0, MAX_PLACES)).slice(0, MAX_PANELS);
  const blocks = typeof importance === 'string' ? [text(importance)] : importanceBlocks(importance);
  if (!best || drawn.length === 0) return { title: 'Variables', blocks };

  const sample: Evaluation[] = [];
  const size = Math.min(MAX_DOTS, Math.ceil(MAX_VALUES / loci));
  for await (const evaluation of lab.evaluations(id, { sample: size })) sample.push(evaluation);
  const range = await fitnessRangeOf(context);
  const remarks = [
    'Each dot is an evaluation that gave a fitness, where the variable was active.',
    sample.length < evaluations &&
      `They are ${rounded(sample.length)} of ${rounded(evaluations)}: the first ones, and then ever fewer.`,
    drawn.length < entries.flat().length &&
      `${drawn.length} of ${rounded(entries.flat().length)} values of a point are drawn.`,
  ];
  const measured = sample.filter(({ fitness }) => fitness !== null);
  const shown = measured.filter(({ fitness }) => range.holds(fitness!));
  const panels = drawn.map((entry, index) => ({
    name: `variable-${index + 1}`,
    ...panelOf(entry, shown, best),
  }));
  return {
    title: 'Variables',
    blocks: [
      ...blocks,
      figures(...panels),
      note(remarks.filter(Boolean).join(' ')),
      ...range.notesOn(measured.map(({ fitness }) => fitness!)),
    ],
  };
}

function panelOf(
  entry: Entry,
  sample: readonly Evaluation[],
  best: Champion,
): Omit<Figure, 'name'> {
  const { axis: x, positionOf } = placing(entry);
  const dotsOf = (points: readonly (Evaluation | Champion)[]): Point[] =>
    points.flatMap(({ variables, fitness, evaluation }) => {
      const value = entry.valueIn(variables);
      return value === undefined ? [] : { x: positionOf(value, evaluation), y: fitness! };
    });
  const infeasible = dotsOf(sample.filter(({ feasible }) => feasible === false));
  const others = dotsOf(sample.filter(({ feasible }) => feasible !== false));
  const series = [
    { label: 'Infeasible', colour: GREY, points: infeasible },
    { label: best.feasible === undefined ? 'Evaluations' : 'Feasible', colour: 0, points: others },
    {
      label: best.feasible === false ? 'Least violation' : 'Best',
      colour: 1,
      points: dotsOf([best]),
    },
  ].filter(({ points }) => points.length > 0);
  const caption = `Fitness against ${shortened(entry.label, 60)}`;
  const svg = scatterChart({ title: caption, x, y: { label: 'Fitness' }, series, height: 170 });
  return { caption, svg };
}

function importanceBlocks(importance: Importance): Block[] {
  const bars = importance.variables.slice(0, MAX_BARS).map(({ name, importance: value }) => ({
    label: `${shortened(name, 24)} ${percent(value)}`,
    value,
  }));
  const x = { label: 'Share of the total effects', percent: true };
  const caption =
    bars.length < importance.variables.length ? `The ${MAX_BARS} most important` : 'Importance';
  return [
    figures({ name: 'importance', caption, svg: barChart({ title: caption, x, bars }) }),
    note(describeBasis(importance)),
  ];
}

export function describeBasis({
  evaluations,
  failures,
  penalties,
  objectives,
}: Importance): string {
  const omitted = [
    failures > 0 && `${rounded(failures)} that failed`,
    penalties > 0 && `${rounded(penalties)} whose fitness looks like a penalty`,
  ].filter(Boolean);
  return `${objectives ? 'The mean over the objectives. ' : ''}Estimated for the whole space, from ${rounded(evaluations)} evaluations${omitted.length > 0 ? `, without ${omitted.join(' and ')}` : ''}.`;
}

const levelsOf = (variable: Variable): readonly Value[] | undefined =>
  variable.type === 'choice'
    ? variable.values
    : variable.type === 'boolean'
      ? [false, true]
      : undefined;

/** The dots of one level are spread by their evaluation's number, or they would hide each other. */
function placing({ label, variable }: Entry): {
  axis: Axis;
  positionOf: (value: Value, evaluation: number) => number;
} {
  const levels = levelsOf(variable);
  const name = shortened(label, 60);
  if (levels)
    return {
      axis: { label: name, levels: levels.map(labelOf) },
      positionOf: (value, evaluation) => levels.indexOf(value) + (((7 * evaluation) % 17) - 8) / 40,
    };
  const { min, max, scale } = variable as Extract<Variable, { type: 'real' }>;
  return {
    axis: { label: name, log: scale === 'log', domain: [min, max] },
    positionOf: (value) => value as number,
  };
}
