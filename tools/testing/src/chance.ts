/** For fast-check, so that every run tries the same cases. */
export const seeded = (numRuns: number): { seed: number; numRuns: number } => ({
  seed: 1,
  numRuns,
});

/** How often each of 0 … kinds − 1 occurs. */
export function tally(values: Iterable<number>, kinds: number): number[] {
  const counts = new Array<number>(kinds).fill(0);
  for (const value of values) counts[value]++;
  return counts;
}

/**
 * How far the worst count is from its due, in binomial standard deviations. The weights need not
 * add up to 1. A count of something impossible is infinitely far.
 */
export function worstDeviation(counts: readonly number[], weights: readonly number[]): number {
  const sum = (values: readonly number[]): number => values.reduce((all, one) => all + one, 0);
  const [draws, total] = [sum(counts), sum(weights)];
  return Math.max(
    ...counts.map((count, kind) => {
      const share = weights[kind] / total;
      const gap = Math.abs(count - draws * share);
      return gap === 0 ? 0 : gap / Math.sqrt(draws * share * (1 - share));
    }),
  );
}
