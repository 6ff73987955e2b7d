import { createHash } from 'node:crypto';
import {
  asPoints,
  type BirthListener,
  evaluatorOf,
  type Firing,
  type Landscape,
  Population,
} from '@isoline/core';
import { DamageError, History, type Store, sweepOf } from '@isoline/history';
import { createLandscape, type Instance, problemViewOf, spaceOf } from '@isoline/landscapes';
import { Engine, type EngineOptions, LocalDriver, type Phases, Timeline } from '@isoline/loop';
import { strategies } from '@isoline/selection';
import { type Setup, variantsOf } from '@isoline/spec';
import type { RunState } from './state';

export function populationOf({
  problem,
  population,
  helix,
  capacity,
  distinct,
  islands,
}: Setup): Population {
  const { encoding, direction, constraints, objectives, reference } = spaceOf(problem);
  return new Population(encoding, population, direction, {
    helix,
    constraints,
    objectives,
    reference,
    capacity,
    distinct,
    islands,
  });
}

const phasesOf = ({ setup, spec, phases }: RunState): Phases => ({
  phases,
  variantOf: variantsOf(setup, spec),
});

/** @param latest The last firing up to where the population is. */
export const timelineOf = (
  state: RunState,
  population: Pick<Population, 'evaluations' | 'waiting'>,
  latest?: Firing,
): Timeline => new Timeline(population, phasesOf(state), latest);

/** An engine with no stop, which goes on from where the population is. */
export function engineOf(
  state: RunState,
  population: Population,
  listener: BirthListener,
  options: Omit<EngineOptions, 'start'>,
): Engine {
  const { setup } = state;
  const start = setup.start?.map((text) => {
    const genomes = asPoints(spaceOf(setup.problem).encoding(1));
    genomes.fromText(0, text);
    return genomes.read(0);
  });
  return new Engine(population, { ...phasesOf(state), stop: {} }, listener, { ...options, start });
}

/** The contents of the problem's file, which a run keeps in its first commit, or leaves to its sweep. */
export async function readData(
  store: Store,
  id: string,
  { problem: { sha256 } }: Setup,
): Promise<Uint8Array> {
  if (!sha256) return new Uint8Array();
  const owner = sweepOf(id) ?? id;
  const { data, files } = await (await History.open(store, owner)).payload(0);
  const found = files[sha256] ?? data;
  if (createHash('sha256').update(found).digest('hex') !== sha256)
    throw new DamageError(owner, 0, "the problem's file is not the one that was recorded");
  return found;
}

let latest: { key: string; landscape: Landscape } | undefined;

/** Runs on one instance tend to come together, so the last landscape is kept. */
export function landscapeOf(problem: Instance, data: Uint8Array): Landscape {
  const key = JSON.stringify(problem);
  if (latest?.key !== key) latest = { key, landscape: createLandscape(problem, data) };
  return latest.landscape;
}

export function localDriverOf(engine: Engine, { problem }: Setup, data: Uint8Array): LocalDriver {
  const landscape = landscapeOf(problem, data);
  const evaluator = evaluatorOf(landscape, engine.population);
  return new LocalDriver(engine, evaluator, strategies, problemViewOf(problem, landscape));
}
