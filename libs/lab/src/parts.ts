import { type Landscape, Population } from '@isoline/core';
import { createLandscape, spaceOf } from '@isoline/landscapes';
import { type Engine, LocalDriver } from '@isoline/search';
import { strategies } from '@isoline/selection';
import type { Setup } from '@isoline/spec';

export function populationOf({ problem, population }: Setup): Population {
  const { encoding, direction } = spaceOf(problem);
  return new Population(encoding, population, direction);
}

let latest: { key: string; landscape: Landscape } | undefined;

/** Runs on one instance tend to come together, so the last landscape is kept. */
export function landscapeOf(problem: Setup['problem']): Landscape {
  const key = JSON.stringify(problem);
  if (latest?.key !== key) latest = { key, landscape: createLandscape(problem) };
  return latest.landscape;
}

export const localDriverOf = (engine: Engine, { problem }: Setup): LocalDriver =>
  new LocalDriver(engine, landscapeOf(problem), strategies);
