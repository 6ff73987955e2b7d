import { distanceOf } from './encoding';
import type { Members } from './members';
import { Random, RandomStream } from './random';

/** Diversity is estimated from so many pairs, so that it costs little however large the population. */
const PAIRS = 32;

/** The mean distance between two members. */
export function diversityOf({
  genomes,
  rows,
  size,
  islandCount = 1,
}: Pick<Members, 'genomes' | 'rows' | 'size'> & { readonly islandCount?: number }): number {
  const pairs = Math.min(PAIRS, size >> 1);
  // The two ends of a divided population would stand for its first and last islands alone.
  const random = islandCount > 1 ? new Random(0, RandomStream.Sampling) : undefined;
  let sum = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const one = random ? random.below(size) : pair;
    const other = random ? (one + 1 + random.below(size - 1)) % size : size - 1 - pair;
    sum += distanceOf(genomes, rows[one], rows[other]);
  }
  return sum / Math.max(1, pairs);
}
