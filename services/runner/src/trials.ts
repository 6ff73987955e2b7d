// A runner that dies lets the leases of all its runs lapse, and only one of them may be to blame.
// So runs whose leases keep lapsing are tried in ever smaller groups, and in the end one at a time.

/** By a run's lapses in a row: how many suspects a runner may have on trial, with that one. */
const GROUP_SIZES = [Infinity, Infinity, 16, 1, 1];

/** A run with so many is parked. */
export const MAX_LAPSES = GROUP_SIZES.length;

/** Whether a run with so many lapses may start beside runs with those. */
export function mayStart(lapses: number, others: readonly number[]): boolean {
  const sizeOf = (own: number): number => GROUP_SIZES[own] ?? Infinity;
  if (sizeOf(lapses) === Infinity) return true;
  const sizes = [lapses, ...others].map(sizeOf).filter(Number.isFinite);
  return sizes.length <= Math.min(...sizes);
}
