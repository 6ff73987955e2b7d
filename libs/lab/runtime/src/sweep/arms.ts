import { type Assignments, type Combination, combinationsOf, isStop } from '@isoline/spec';

/**
 * The cells of a sweep of forks: one for each combination of what is varied, or else one for the change,
 * and last the control. A new stop in `set` is no change, so the control gets it too.
 * @param valueOf What a path would be without a change.
 */
export function armsOf(
  set: Assignments,
  vary: Assignments,
  valueOf: (path: string) => unknown,
): Combination[] {
  const stops = Object.entries(set).filter(([path]) => isStop(path));
  const changes = Object.entries(set).filter(([path]) => !isStop(path));
  const arms = combinationsOf(vary).map((level) => ({
    settings: { arm: labelOf(level.settings), ...Object.fromEntries(changes), ...level.settings },
    set: { ...set, ...level.set },
  }));
  const unchanged = [...changes.map(([path]) => path), ...Object.keys(vary)].map(
    (path): [string, unknown] => [path, valueOf(path) ?? null],
  );
  const control = {
    settings: { arm: 'control', ...Object.fromEntries(unchanged) },
    set: Object.fromEntries(stops),
  };
  return [...arms, control];
}

const labelOf = (level: Combination['settings']): string =>
  Object.entries(level)
    .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(' ') || 'change';
