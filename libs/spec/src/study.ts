import { type Direction, Random, RandomStream } from '@isoline/core';
import { spaceOf } from '@isoline/landscapes';
import type { Stop } from '@isoline/loop';
import * as z from 'zod/mini';
import { amend } from './amend';
import { assign } from './assign';
import { asksForBits, encodingFor, encodingOf } from './encoding';
import type { Files } from './files';
import { idleSwapsIn } from './islands';
import { nameOf, refuse, SpecError, type ValidationIssue } from './issues';
import { checkSharedReference, requireReference } from './objectives';
import {
  type Check,
  choiceOf,
  drawSeed,
  formerDefaults,
  type Plan,
  planOf,
  planWithin,
} from './plan';
import { possibleSettings } from './rules';
import { type Assignments, MAX_RUNS, settingsSchema, type Spec, sweepSchema } from './schema';
import { isRepeatable } from './settings';
import type { Setup } from './setup';
import { quote, validate } from './validate';
import { isMap } from './values';

const MAX_CELLS = 10_000;
const MAX_PATHS = 100;

/** One combination of what a study varies. */
export interface Combination {
  /** The value, or the label, of each thing that is varied. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** What that does to the spec. */
  readonly set: Assignments;
}

export interface Cell extends Combination {
  /** But for the problem's seed, where that follows the replicate. */
  readonly setup: Setup;
  readonly hasFixedProblem: boolean;
  readonly direction: Direction;
  readonly stop: Stop;
}

/** A study with everything worked out. Each replicate has one run in each cell, and they share their seeds. */
export interface Design {
  readonly seed: number;
  /** Runs in each cell. */
  readonly runs: number;
  /** What the cells' `set` applies to. */
  readonly spec: Partial<Spec>;
  readonly cells: readonly Cell[];
  /** As the study has it. */
  readonly vary?: Readonly<Record<string, unknown>>;
  /** Where the runs are forks: of which run, after how many evaluations. */
  readonly origin?: { readonly run: string; readonly at: number };
}

const studySchema = z.looseObject({
  sweep: z.optional(sweepSchema),
  seed: settingsSchema.shape.seed,
});

/** Validates every cell before any run starts. */
export function designOf(study: unknown, files: Files = {}, check?: Check): Design {
  const {
    sweep: { runs, vary = {} } = {},
    seed = drawSeed(),
    ...spec
  } = validate(studySchema, study);
  if (runs === undefined)
    refuse(['sweep', 'runs'], 'is missing. Say how many runs each cell has, as --runs 100 does.');
  const combinations = combinationsOf(vary);
  checkSize(runs, combinations.length);
  // Cells that differed in their encoding would differ in more than the study says.
  const isGray = combinations.some(({ set }) => asksForBits(assign(spec, set)));
  const cells = combinations.map((combination) => {
    try {
      const varied = assign(spec, { ...combination.set, seed });
      const given = assign(varied, encodingFor(varied, isGray)) as Spec;
      const placed = (setup: Setup, isLean: boolean): Setup => ({
        ...setup,
        placement: given.placement ?? (isLean ? 'inline' : 'services'),
      });
      const plan = planOf(given, files, (setup, settings) =>
        check?.(placed(setup, isRepeatable(setup, settings)), settings),
      );
      requireReference(plan.setup.problem, 'a sweep');
      const set = { ...combination.set, ...choiceOf(given, plan.setup.problem) };
      const isLean = possibleSettings(plan).every((settings) => isRepeatable(plan.setup, settings));
      const history = plan.spec.history ?? (isLean ? 'summary' : 'full');
      const setup = { ...placed(plan.setup, isLean), history };
      return cellOf({ ...combination, set }, { ...plan, setup });
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      throw new SpecError(error.issues.map((issue) => inCell(issue, vary, combination)));
    }
  });
  checkSharedReference(cells.map(({ setup }) => setup.problem));
  return { seed, runs, spec, cells, vary };
}

/** The study that gives this design again. */
export function studyOf({ spec, seed, runs, vary, cells }: Design): object {
  const former = cells.map(({ setup, set }) =>
    formerDefaults(setup, assign(spec, { ...set, seed }) as Spec),
  );
  if (former.every((own) => Object.keys(own).length === 0))
    return { ...spec, seed, sweep: { runs, vary } };
  // Those defaults can differ from cell to cell, so each cell is written out.
  const levels = cells.map(({ set }, cell): [string, Assignments] => [
    `cell ${cell + 1}`,
    { ...set, ...former[cell] },
  ]);
  return { ...spec, seed, sweep: { runs, vary: { cell: Object.fromEntries(levels) } } };
}

export function checkSize(runs: number, cells: number): void {
  validate(studySchema, { sweep: { runs } });
  if (runs * cells > MAX_RUNS)
    refuse(
      ['sweep', 'runs'],
      `is too large: ${cells} cells of ${runs} make ${runs * cells} runs, and the limit is ${MAX_RUNS}.`,
    );
}

export const cellOf = (combination: Combination, { spec, setup, stop }: Plan): Cell => ({
  ...combination,
  setup,
  hasFixedProblem: spec.problem.seed !== undefined,
  direction: spaceOf(setup.problem).direction,
  stop,
});

/** The spec of each cell, not yet validated. For finding the files that a study needs. */
export function specsIn(study: unknown): unknown[] {
  const { sweep: { vary = {} } = {} } = validate(studySchema, study);
  return combinationsOf(vary).map(({ set }) => assign(study, set));
}

/** Where a sweep's run belongs, by its number from 1, and its seeds. */
export function placeOf(
  { seed, cells }: Design,
  number: number,
): { cell: number; replicate: number; seed: number; setup: Setup } {
  const [cell, replicate] = [(number - 1) % cells.length, Math.floor((number - 1) / cells.length)];
  const random = new Random(seed, RandomStream.Replicates).seek(replicate);
  // 40 bits each, so that a million replicates hardly ever repeat a seed.
  const [search, problem] = [0, 1].map(() => (random.word() >>> 0) * 256 + random.below(256));
  const { setup, hasFixedProblem } = cells[cell];
  return {
    cell,
    replicate: replicate + 1,
    seed: search,
    setup: hasFixedProblem ? setup : { ...setup, problem: { ...setup.problem, seed: problem } },
  };
}

export function planOfRun(design: Design, number: number): Plan {
  const { cell, seed, setup } = placeOf(design, number);
  const own = {
    seed,
    'problem.seed': setup.problem.seed,
    history: setup.history,
    ...encodingOf(setup),
  };
  return planWithin(setup, assign(assign(design.spec, design.cells[cell].set), own) as Spec);
}

/** What a cell's runs follow, but for their seeds. */
export function planOfCell(design: Design, cell: number): Plan {
  const { spec, origin, cells } = design;
  return origin
    ? planWithin(cells[cell].setup, amend(spec as Spec, origin.at, cells[cell].set))
    : planOfRun(design, cell + 1);
}

/** What `idleSwapsIn` says of any of its cells. */
export const idleSwapsOf = (design: Design): string[] =>
  design.cells.flatMap(({ setup }, cell) =>
    setup.islands ? idleSwapsIn(planOfCell(design, cell).spec) : [],
  );

/** The first thing that is varied changes slowest. */
export function combinationsOf(vary: Record<string, unknown>): Combination[] {
  let combinations: Combination[] = [{ settings: {}, set: {} }];
  const varied: string[] = [];
  for (const [name, values] of Object.entries(vary)) {
    const levels = levelsOf(name, values);
    const paths = [...new Set(levels.flatMap(([, set]) => Object.keys(set)))];
    if (varied.length + paths.length > MAX_PATHS)
      refuse(['sweep', 'vary'], `sets more than ${MAX_PATHS} paths, which is the limit.`);
    const replaced = varied.find((earlier) => paths.some((path) => isWithin(earlier, path)));
    if (replaced !== undefined)
      refuse(['sweep', 'vary', name], `would replace ${replaced}, which is varied before it.`);
    varied.push(...paths);
    if (combinations.length * levels.length > MAX_CELLS)
      refuse(['sweep', 'vary'], `makes more than ${MAX_CELLS} cells, which is the limit.`);
    combinations = combinations.flatMap(({ settings, set }) =>
      levels.map(([label, own]) => ({
        settings: { ...settings, [name]: label },
        set: { ...set, ...own },
      })),
    );
  }
  return combinations;
}

const isWithin = (path: string, outer: string): boolean => `${path}.`.startsWith(`${outer}.`);

function levelsOf(name: string, values: unknown): [unknown, Assignments][] {
  const path = ['sweep', 'vary', name];
  if (!Array.isArray(values) && !(isMap(values) && Object.values(values).every(isMap)))
    refuse(
      path,
      `must be a list of values, or a map from labels to values by path, and is ${quote(values)}.`,
    );
  const levels: [unknown, Assignments][] = Array.isArray(values)
    ? values.map((value: unknown) => [value, { [name]: value }])
    : Object.entries(values as Record<string, Assignments>);
  if (levels.length === 0) refuse(path, 'has no values.');
  if (new Set(levels.map(([label]) => JSON.stringify(label))).size < levels.length)
    refuse(path, 'has the same value twice.');
  if (levels.some(([, set]) => 'seed' in set))
    refuse(path, 'cannot set the seed: each run of a cell already has its own.');
  return levels;
}

/** Points an issue at what was varied, if that caused it. */
function inCell(
  { path, message }: ValidationIssue,
  vary: Record<string, unknown>,
  { settings }: Combination,
): ValidationIssue {
  const faulty = nameOf(path);
  const touches = (key: string): boolean => isWithin(key, faulty) || isWithin(faulty, key);
  const name = Object.keys(vary).findLast((name) =>
    levelsOf(name, vary[name]).some(
      ([label, set]) => label === settings[name] && Object.keys(set).some(touches),
    ),
  );
  return { path: name === undefined ? path : ['sweep', 'vary', name], message };
}

/** A sweep of forks keeps its own copy of their common past, as its run 0. */
export const ORIGIN = 0;
