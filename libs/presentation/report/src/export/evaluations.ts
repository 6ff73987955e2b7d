import type { Evaluation, Lab } from '@isoline/lab';
import { isBuiltIn, type Space, spaceOf } from '@isoline/landscapes';
import type { Design } from '@isoline/spec';
import { entriesOf } from '../entries';
import { csvText, type Rows } from './csv';

/** Further metrics share one column, as JSON. */
const MAX_METRIC_COLUMNS = 1000;
/** Of values, in one piece of the output. */
const PIECE_SIZE = 1 << 12;

/** How each format begins, by which a file of it can be told from another. */
export const EVALUATIONS_START = {
  run: { csv: 'evaluation,', jsonl: '{"evaluation":' },
  sweep: { csv: 'run,evaluation,', jsonl: '{"run":' },
};

interface Column {
  readonly name: string;
  /** Of a column that a user named: what goes before a name that is taken. */
  readonly prefix?: string;
  readonly valueOf: (evaluation: Evaluation) => unknown;
}

export async function* evaluationLines(lab: Lab, id: string): AsyncGenerator<string> {
  let piece = '';
  for await (const evaluation of lab.evaluations(id)) {
    piece += `${JSON.stringify(evaluation)}\n`;
    if (piece.length < 16 * PIECE_SIZE) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

export const evaluationsCsv = (lab: Lab, id: string): AsyncGenerator<string> =>
  csvText(evaluationsTable(lab, id));

/** One flat table. A user's evaluator can name a new metric at any time, so its run is read twice. */
export async function* evaluationsTable(lab: Lab, id: string): Rows {
  const [{ runs }, design] = await Promise.all([lab.summary(id), lab.design(id)]);
  const hasMetrics = design.cells.some(({ setup }) => !isBuiltIn(setup.problem));
  const survey = hasMetrics ? await surveyOf(lab.evaluations(id)) : undefined;
  const columns = [...(runs ? [field('run')] : []), ...evaluationColumns(design, survey)];
  const rows: unknown[][] = [headerOf(columns)];
  for await (const evaluation of lab.evaluations(id)) {
    // What a run has made since the survey could have metrics without a column.
    if (survey && evaluation.evaluation > (survey.counts.get(evaluation.run) ?? 0)) continue;
    rows.push(columns.map(({ valueOf }) => valueOf(evaluation)));
    if (rows.length * columns.length >= PIECE_SIZE) yield rows.splice(0);
  }
  yield rows;
}

export function evaluationColumns({ cells }: Design, metrics?: Metrics): Column[] {
  const spaces = cells.map(({ setup }) => spaceOf(setup.problem));
  return [
    field('evaluation'),
    ...(spaces.every(({ objectives }) => objectives) ? [] : [field('fitness')]),
    ...objectiveColumns(spaces),
    ...variableColumns(spaces),
    ...(spaces.some(hasGenomes) ? [GENOME] : []),
    ...constraintColumns(spaces),
    ...(cells.some(({ setup }) => setup.islands) ? [field('island')] : []),
    ...(metrics ? metricColumns(metrics) : []),
    field('seconds'),
    field('error'),
  ];
}

const field = (name: keyof Evaluation): Column => ({ name, valueOf: (own) => own[name] });

/** Without the mark, pandas and spreadsheets would read bits as a decimal number. */
const GENOME: Column = {
  name: 'genome',
  valueOf: ({ genome }) => (genome && /^[01]+$/.test(genome) ? `0b${genome}` : genome),
};

/** Variables that are coded in bits have both. */
const hasGenomes = ({ variables, fields }: Space): boolean => !variables || fields !== undefined;

/** The fixed columns keep their names, and then the variables do. */
export function headerOf(columns: readonly Column[]): string[] {
  const taken = new Set(columns.flatMap(({ name, prefix }) => (prefix ? [] : name)));
  return columns.map(({ name, prefix }) => {
    while (prefix && taken.has(name)) name = `${prefix}.${name}`;
    taken.add(name);
    return name;
  });
}

/** An empty cell is an inactive variable, so a choice of null is spelt out. */
function variableColumns(spaces: readonly Space[]): Column[] {
  const columns = new Map<string, Column>();
  for (const [name, variable] of spaces.flatMap((own) =>
    Object.entries(own.variables?.declared ?? {}),
  )) {
    for (const { label, valueIn } of entriesOf(name, variable)) {
      const valueOf = ({ variables }: Evaluation): unknown => {
        const value = valueIn(variables);
        return value === null ? 'null' : value;
      };
      columns.set(JSON.stringify([name, label]), { name: label, prefix: 'variables', valueOf });
    }
  }
  return [...columns.values()];
}

/** By their names, unless the cells of a sweep give one place several names. */
function objectiveColumns(spaces: readonly Space[]): Column[] {
  const length = Math.max(...spaces.map(({ objectives = [] }) => objectives.length));
  return Array.from({ length }, (_, index) => {
    const [name, ...others] = new Set(spaces.flatMap((own) => own.objectives?.[index]?.name ?? []));
    return {
      name: others.length > 0 ? `objectives[${index}]` : name,
      prefix: 'objectives',
      valueOf: ({ objectives }) => objectives?.[index],
    };
  });
}

function constraintColumns(spaces: readonly Space[]): Column[] {
  const length = Math.max(...spaces.map(({ constraints = 0 }) => constraints));
  if (length === 0 && !spaces.some(({ feasibilityOf }) => feasibilityOf)) return [];
  const columns = Array.from({ length }, (_, index): Column => ({
    name: `constraints[${index}]`,
    valueOf: ({ constraints }) => constraints[index],
  }));
  return [...columns, field('feasible'), field('violation')];
}

interface Metrics {
  /** Those that get a column, in the order in which they appeared. */
  readonly names: ReadonlySet<string>;
  readonly hasMore: boolean;
}

interface Survey extends Metrics {
  /** The evaluations of each run. */
  readonly counts: ReadonlyMap<string | undefined, number>;
}

async function surveyOf(evaluations: AsyncIterable<Evaluation>): Promise<Survey> {
  const survey = {
    names: new Set<string>(),
    hasMore: false,
    counts: new Map<string | undefined, number>(),
  };
  for await (const { run, evaluation, metrics } of evaluations) {
    survey.counts.set(run, evaluation);
    for (const name of Object.keys(metrics)) {
      if (survey.names.size < MAX_METRIC_COLUMNS) survey.names.add(name);
      else survey.hasMore ||= !survey.names.has(name);
    }
  }
  return survey;
}

function metricColumns({ names, hasMore }: Metrics): Column[] {
  const columns = [...names].map((name): Column => ({
    name,
    prefix: 'metrics',
    valueOf: ({ metrics }) => (Object.hasOwn(metrics, name) ? metrics[name] : undefined),
  }));
  const rest = ({ metrics }: Evaluation): string =>
    JSON.stringify(Object.fromEntries(Object.entries(metrics).filter(([own]) => !names.has(own))));
  return hasMore ? [...columns, { name: 'metrics', valueOf: rest }] : columns;
}
