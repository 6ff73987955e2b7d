import { InputError } from '@isoline/core';
import { type Cell, type Design, nearest } from '@isoline/spec';

/** A design's cells, arranged for comparing the levels of one factor. */
export interface Stratification {
  /** Null where there is only one cell. */
  readonly by: string | null;
  readonly levels: readonly string[];
  readonly strata: readonly Stratum[];
}

/** Cells that differ only in that factor, and in what follows from it. */
export interface Stratum {
  /** The other factors. */
  readonly settings: Cell['settings'];
  /** For each level, an index into the design's cells. */
  readonly cells: readonly number[];
}

export const labelOf = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

/** How many combinations of these factors' values the cells have. */
const countOf = (cells: readonly Cell[], ...factors: string[]): number =>
  new Set(cells.map(({ settings }) => JSON.stringify(factors.map((name) => settings[name])))).size;

/** Those that have more than one level. */
export const factorsOf = ({ cells }: Design): string[] =>
  Object.keys(cells[0].settings).filter((name) => countOf(cells, name) > 1);

/** Default: forks by their arm, which is their first factor, and other sweeps by the last. */
export function stratify(design: Design, wanted?: string): Stratification {
  const { cells, origin } = design;
  const factors = factorsOf(design);
  const by = wanted ?? factors.at(origin ? 0 : -1);
  if (by === undefined) return { by: null, levels: [''], strata: [{ settings: {}, cells: [0] }] };
  if (!factors.includes(by)) throw notVaried(by, factors);
  // Forks share one control, so they form no grid: a path that does not tell all arms apart gives way to the arm.
  if (origin && countOf(cells, by) < cells.length) return stratify(design);

  // A factor that follows from the chosen one, as a replicate's arm does, cannot be held still.
  const others = factors.filter((name) => countOf(cells, by, name) > countOf(cells, by));
  const strata = new Map<string, Stratum & { cells: number[] }>();
  cells.forEach((cell, index) => {
    const settings = Object.fromEntries(others.map((name) => [name, cell.settings[name]]));
    const key = JSON.stringify(settings);
    if (!strata.has(key)) strata.set(key, { settings, cells: [] });
    strata.get(key)!.cells.push(index);
  });
  const [first] = strata.values();
  const levels = first.cells.map((index) => labelOf(cells[index].settings[by]));
  return { by, levels, strata: [...strata.values()] };
}

function notVaried(name: string, factors: readonly string[]): InputError {
  const advice =
    factors.length === 0
      ? 'It has only one cell.'
      : `It varies ${factors.join(', ')}. Did you mean ${nearest(name, factors)}?`;
  return new InputError(`The sweep does not vary ${JSON.stringify(name)}. ${advice}`);
}
