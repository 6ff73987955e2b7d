import type { Members, Random } from '@isoline/core';

/** The crowded tournament: the better of two different members, by violation, then front, then crowding distance. */
export function tournament({ size, merit }: Members, random: Random): number {
  const one = random.below(size);
  const other = (one + 1 + random.below(size - 1)) % size;
  return merit[other] > merit[one] ? other : one;
}
