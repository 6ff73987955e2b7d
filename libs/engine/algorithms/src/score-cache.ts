import type { Score } from '@isoline/core';

/** The scores of the latest points, or whatever else is kept of them, by `Domain.keyOf`. When the newer half is full, the older is forgotten. */
export interface ScoreCache<Kept = Score> {
  newer: Map<number, Kept>;
  older: Map<number, Kept>;
}

const HALF = 8192;

export const emptyCache = <Kept = Score>(): ScoreCache<Kept> => ({
  newer: new Map(),
  older: new Map(),
});

export const recall = <Kept>({ newer, older }: ScoreCache<Kept>, key: number): Kept | undefined =>
  newer.get(key) ?? older.get(key);

export function remember<Kept>(cache: ScoreCache<Kept>, key: number, kept: Kept): void {
  if (cache.newer.size === HALF)
    [cache.older, cache.newer] = [cache.newer, new Map<number, Kept>()];
  cache.newer.set(key, kept);
}
