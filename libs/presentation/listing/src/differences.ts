import type { Listed, SettingValues } from '@isoline/lab';
import { textOf } from './filter';

/** A list has these in columns of their own. The problem's seed is in none, and a sweep's runs have one each. */
export const hasColumn = (path: string): boolean =>
  ['seed', 'algorithm', 'selection.strategy'].includes(path) ||
  (path.startsWith('problem.') && path !== 'problem.seed');

/**
 * For each run, its settings in which the runs differ, those that tell the most runs apart first.
 * That a run lacks a setting is a difference only among runs of one algorithm on one kind of problem.
 * @param isShown The paths that a list shows anyway.
 */
export function differencesAmong(
  runs: readonly Pick<Listed, 'profile'>[],
  isShown: (path: string) => boolean = () => false,
): SettingValues[] {
  const all = runs.map(({ profile }) => profile?.settings ?? {});
  const values = new Map<string, Set<unknown>>();
  const groups = new Map<string, Group>();
  const groupOfRun = all.map((settings) => {
    const key = JSON.stringify([settings.algorithm, settings['problem.kind']]);
    const group = groups.get(key) ?? { size: 0, counts: new Map<string, number>() };
    groups.set(key, group);
    group.size++;
    for (const [path, value] of Object.entries(settings)) {
      if (isShown(path)) continue;
      group.counts.set(path, (group.counts.get(path) ?? 0) + 1);
      const known = values.get(path) ?? new Set();
      values.set(path, known.add(typeof value === 'object' ? textOf(value) : value));
    }
    return group;
  });
  const paths = [...values].sort(([, one], [, other]) => other.size - one.size);
  return all.map((settings, run) => {
    const { size, counts } = groupOfRun[run];
    const differing = paths.filter(
      ([path, known]) =>
        Object.hasOwn(settings, path) && (known.size > 1 || counts.get(path)! < size),
    );
    return Object.fromEntries(differing.map(([path]) => [path, settings[path]]));
  });
}

/** Runs that can have the same settings, and how many of them have each. */
interface Group {
  size: number;
  readonly counts: Map<string, number>;
}
