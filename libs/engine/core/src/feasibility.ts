import { FAILED, finite } from './offspring';

/**
 * Writes the order that selection reads in a run with constraints (Deb 2000). A feasible member keeps
 * its merit, and the others rank below all those, by their violation.
 */
export function orderFeasibleFirst(
  merits: Float64Array,
  violations: Float64Array,
  order: Float64Array,
): void {
  let floor = Infinity;
  const distinct = new Set<number>();
  for (let member = 0; member < merits.length; member++) {
    if (violations[member] === 0) floor = Math.min(floor, merits[member]);
    else distinct.add(violations[member]);
  }
  if (floor === Infinity) floor = 1;
  // Below positive merits the order stays positive, as a roulette needs it.
  const step = floor > 0 ? floor / (distinct.size + 1) : Math.max(1, -floor * 1e-9);
  const ranks = new Map(
    Array.from(Float64Array.from(distinct).sort(), (own, rank) => [own, rank + 1]),
  );
  violations.forEach((violation, member) => {
    const merit = merits[member];
    const isRanked = violation > 0 && merit !== FAILED;
    order[member] = isRanked ? finite(floor - step * ranks.get(violation)!) : merit;
  });
}
