import { distanceOf } from './encoding';
import type { Members } from './members';

/** Diversity is estimated from so many pairs, so that it costs little however large the population. */
const PAIRS = 32;

/** The mean distance between two members. */
export function diversityOf({
  genomes,
  rows,
  size,
}: Pick<Members, 'genomes' | 'rows' | 'size'>): number {
  const pairs = Math.min(PAIRS, size >> 1);
  let sum = 0;
  for (let pair = 0; pair < pairs; pair++)
    sum += distanceOf(genomes, rows[pair], rows[size - 1 - pair]);
  return sum / Math.max(1, pairs);
}
