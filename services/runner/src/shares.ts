import { sweepOf } from '@isoline/history';

/**
 * Which of a full runner's runs should give way to one that waits, if any: the newest of the sweep
 * that has the most. A lone run always comes first, and sweeps move towards equal shares.
 */
export function givingWay<Run extends { readonly id: string }>(
  waiting: string,
  held: readonly Run[],
): Run | undefined {
  const shares = new Map<string, Run[]>();
  for (const run of held) {
    const sweep = sweepOf(run.id);
    if (sweep) (shares.get(sweep) ?? shares.set(sweep, []).get(sweep)!).push(run);
  }
  const [largest = []] = [...shares.values()].sort((one, other) => other.length - one.length);
  const sweep = sweepOf(waiting);
  const isFairer = !sweep || largest.length > (shares.get(sweep)?.length ?? 0) + 1;
  return isFairer ? largest.at(-1) : undefined;
}
