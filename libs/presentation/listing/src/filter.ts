import type { Listed, SettingValues } from '@isoline/lab';

/** A run must pass all of it. */
export interface Filter {
  readonly tags?: readonly string[];
  /** Pairs of a path and its value. Null stands for a setting that is not there. */
  readonly where?: readonly (readonly [path: string, value: unknown])[];
}

type Filtered = Pick<Listed, 'name' | 'status' | 'tags' | 'profile'>;

/**
 * A sweep passes if one of its cells does.
 * @param cell Of a sweep, the only one to look at.
 */
export function matches(run: Filtered, { tags = [], where = [] }: Filter, cell?: number): boolean {
  const passes = (values: SettingValues): boolean =>
    where.every(
      ([path, value]) =>
        textOf(Object.hasOwn(values, path) ? values[path] : null) === textOf(value),
    );
  return (
    tags.every((tag) => run.tags.includes(tag)) &&
    (where.length === 0 || valuesOf(run, cell).some(passes))
  );
}

/** Those that a filter can name among these runs. */
export const pathsIn = (runs: readonly Filtered[]): Set<string> =>
  new Set(runs.flatMap((run) => valuesOf(run).flatMap(Object.keys)));

/** Of a run, or of each cell of a sweep. */
function valuesOf({ name, status, profile }: Filtered, cell?: number): SettingValues[] {
  const cells = profile?.sweep?.cells ?? [{}];
  return (cell === undefined ? cells : [cells[cell]]).map((own) => ({
    name,
    status,
    ...profile?.settings,
    ...own,
  }));
}

/** So the name "2" equals the 2 that a command line gives. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);
