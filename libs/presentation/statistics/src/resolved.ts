import { type Design, leavesOf, planOfCell } from '@isoline/spec';
import { labelOf } from './strata';

/** By dotted path, with every default worked out. Null where a cell has no such setting. */
export type ResolvedSettings = Readonly<Record<string, unknown>>;

/** How a design's cells differ, in what was varied and in all that follows from it. */
export interface Differences {
  /** The paths of the resolved settings that are not the same in all cells. */
  readonly differing: readonly string[];
  /** Each cell's values at those paths. */
  readonly resolved: readonly ResolvedSettings[];
}

/** Whether the cell's runs end with their fitness declared noisy. */
export const isNoisy = (design: Design, cell: number): boolean =>
  planOfCell(design, cell).phases.at(-1)!.settings.noisy === true;

export function differencesIn(design: Design): Differences {
  const cells = design.cells.map((_, cell) => resolvedSettingsOf(design, cell));
  const differing = [...new Set(cells.flatMap(Object.keys))].filter(
    (path) => new Set(cells.map((settings) => JSON.stringify(settings[path]))).size > 1,
  );
  return {
    differing,
    resolved: cells.map((settings) =>
      Object.fromEntries(differing.map((path) => [path, settings[path] ?? null])),
    ),
  };
}

/** The differing paths whose values the factors do not already give. */
export const impliedPaths = ({ cells }: Design, { differing, resolved }: Differences): string[] =>
  differing.filter((path) =>
    cells.some(
      ({ settings }, cell) =>
        JSON.stringify(settings[path]) !== JSON.stringify(resolved[cell][path]),
    ),
  );

/** A setting that changes on the way has its values in words: "fitness, then rank after 500". Forks start at the fork. */
function resolvedSettingsOf(design: Design, cell: number): ResolvedSettings {
  const { setup, phases, stop } = planOfCell(design, cell);
  const start = design.origin?.at ?? 0;
  const inForce = phases
    .filter(({ at }, index) => (phases[index + 1]?.at ?? Infinity) > Math.max(at, start))
    .map(({ at, settings }) => ({
      at,
      values: Object.fromEntries(leavesOf({ islands: { count: 1 }, ...settings })),
    }));
  const paths = new Set(inForce.flatMap(({ values }) => Object.keys(values)));
  const timelines = [...paths].map((path): [string, unknown] => {
    const labels = inForce.map(({ values }) => labelOf(values[path] ?? null));
    const changes = inForce.flatMap(({ at }, index) =>
      index > 0 && labels[index] !== labels[index - 1] ? `then ${labels[index]} after ${at}` : [],
    );
    return [
      path,
      changes.length > 0 ? [labels[0], ...changes].join(', ') : inForce[0].values[path],
    ];
  });
  // A seed that follows the replicate is no setting of the cell, and nor is the record of how a table was read.
  const seed = design.cells[cell].hasFixedProblem ? setup.problem.seed : undefined;
  return Object.fromEntries([
    ...leavesOf({
      ...setup,
      islands: undefined,
      problem: { ...setup.problem, seed, reading: undefined },
    }),
    ...timelines,
    ...leavesOf({ stop }),
  ]);
}
