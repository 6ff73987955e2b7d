import type { Payload } from '@isoline/contracts';
import { IsolineError, type Population, type Witness } from '@isoline/core';
import { BirthReader, type Commit, DamageError, type History } from '@isoline/history';
import { Engine, ENGINE_VERSION, LocalDriver } from '@isoline/search';
import { isRepeatable } from '@isoline/spec';
import type { Ledger } from './ledger';
import { localDriverOf, readData } from './parts';

/** A way to bring a history's births into a population. */
export interface Playback {
  /** Plays a commit's births, or those until `isThere`. */
  play(commit: Commit, payload: Payload, isThere?: () => boolean): void;
  /** The engine that made them again, if one did. It can go on from there. */
  readonly engine?: Engine;
}

export interface Stage {
  readonly history: History;
  readonly ledger: Ledger;
  readonly population: Population;
  readonly witness: Witness;
}

/** Folds the births where the history has them, and makes them again where it has not. */
export async function playbackOn(stage: Stage): Promise<Playback> {
  return stage.ledger.setup.history === 'full' ? folding(stage) : rerunning(stage);
}

/** Calls no fitness function and no strategy. */
export function folding({ history, population, witness }: Stage): Playback {
  return {
    play({ sequence, standing }, { births }, isThere) {
      if (population.evaluations === standing.evaluations) return;
      if (!births) throw new DamageError(history.id, sequence, 'its births are missing');
      const reader = new BirthReader(births);
      history.decoding(sequence, () => {
        while (population.evaluations < standing.evaluations && !isThere?.())
          reader.play(population, witness);
      });
    },
  };
}

/** Makes the births again from the seed. */
export async function rerunning(stage: Stage): Promise<Playback> {
  const { history, ledger } = stage;
  if (!ledger.phases.every(({ settings }) => isRepeatable(ledger.setup, settings)))
    throw new DamageError(history.id, 0, 'it kept no births, and they do not follow from its seed');
  const engine = engineOn(stage, 'kept no births');
  const data = await readData(history.store, history.id, ledger.setup);
  let driver: LocalDriver | undefined;
  return {
    engine,
    play: (commit, _payload, isThere) =>
      advance(stage, commit, () => (driver ??= localDriverOf(engine, ledger.setup, data)), isThere),
  };
}

/**
 * Folds the births up to where a search with a memory took over, and then takes a new one through
 * the rest, telling it the recorded fitness. So it too calls no fitness function.
 */
export function recalling(stage: Stage, takeover: number): Playback {
  const { population } = stage;
  const fold = folding(stage);
  const hasTakenOver = (): boolean =>
    population.evaluations >= takeover && population.waiting === 0;
  let recorded = { first: 0, fitness: new DataView<ArrayBufferLike>(new ArrayBuffer(0)) };
  let engine: Engine | undefined;
  let driver: LocalDriver | undefined;
  const evaluate = (): void => {
    const { brood, evaluations } = population;
    for (let child = brood.from; child < brood.to; child++)
      brood.fitness[child] = recorded.fitness.getFloat64(
        8 * (evaluations + child - brood.from - recorded.first),
        true,
      );
  };
  return {
    get engine() {
      return engine;
    },
    play(commit, payload, isThere) {
      const bytes = payload.births?.fitness ?? new Uint8Array();
      recorded = {
        first: population.evaluations,
        fitness: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
      };
      if (!engine) fold.play(commit, payload, () => hasTakenOver() || isThere?.() === true);
      const driverOf = (): LocalDriver =>
        (driver ??= new LocalDriver(
          (engine = engineOn(stage, 'was searched by scout')),
          { evaluate },
          new Map(),
        ));
      stage.history.decoding(commit.sequence, () => advance(stage, commit, driverOf, isThere));
    },
  };
}

function engineOn({ history, ledger, population, witness }: Stage, why: string): Engine {
  if (ledger.engineVersion === ENGINE_VERSION)
    return new Engine(population, { phases: ledger.phases, stop: {} }, witness);
  throw new IsolineError(
    `Run ${history.id} ${why}, and was made by engine version ${ledger.engineVersion}. This is version ${ENGINE_VERSION}, which cannot make its births again.`,
  );
}

function advance(
  { history, population }: Stage,
  { sequence, standing }: Commit,
  driverOf: () => LocalDriver,
  isThere?: () => boolean,
): void {
  while (population.evaluations < standing.evaluations && !isThere?.()) {
    const before = population.evaluations;
    driverOf().advance(isThere ? 1 : standing.evaluations - before);
    if (population.evaluations === before)
      throw new DamageError(history.id, sequence, 'it has more births than its search can make');
  }
}
