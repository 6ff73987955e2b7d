import { type Landscape, Population } from '@isoline/core';
import type { History } from '@isoline/history';
import { createLandscape, type Instance, spaceOf } from '@isoline/landscapes';
import { type Engine, LocalDriver } from '@isoline/search';
import { strategies } from '@isoline/selection';
import type { Setup } from '@isoline/spec';

export function populationOf({ problem, population }: Setup): Population {
  const { encoding, direction } = spaceOf(problem);
  return new Population(encoding, population, direction);
}

/** The contents of the problem's file, which a run keeps in its first commit. */
export const readData = async (history: History, { problem }: Setup): Promise<Uint8Array> =>
  problem.sha256 ? (await history.payload(0)).data : new Uint8Array();

let latest: { key: string; landscape: Landscape } | undefined;

/** Runs on one instance tend to come together, so the last landscape is kept. */
export function landscapeOf(problem: Instance, data: Uint8Array): Landscape {
  const key = JSON.stringify(problem);
  if (latest?.key !== key) latest = { key, landscape: createLandscape(problem, data) };
  return latest.landscape;
}

export const localDriverOf = (engine: Engine, { problem }: Setup, data: Uint8Array): LocalDriver =>
  new LocalDriver(engine, landscapeOf(problem, data), strategies);
