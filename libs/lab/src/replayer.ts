import type { Payload } from '@isoline/contracts';
import { InputError, IsolineError, type Population, type Witness } from '@isoline/core';
import {
  BirthReader,
  type Commit,
  DamageError,
  type History,
  idWithin,
  loadSnapshot,
  Recorder,
  sameBytes,
} from '@isoline/history';
import { Engine, ENGINE_VERSION, type LocalDriver } from '@isoline/search';
import { type Ledger, ledgerOf } from './ledger';
import { localDriverOf, populationOf, readData } from './parts';

/** A recorded run's population, on its way through the history. */
export interface Replayed {
  readonly population: Population;
  /** Has heard every birth since the start or the snapshot, so it knows the digest. */
  readonly recorder: Recorder;
}

/** Brings the births of a commit into the population until `isThere`, by folding them or by making them again. */
export type Playback = (commit: Commit, payload: Payload, isThere?: () => boolean) => void;

export async function readLedger(history: History, upTo: Commit): Promise<Ledger> {
  const decisions = await history.decisions(upTo);
  if (decisions[0]?.kind.$case === 'sweepStarted')
    throw new InputError(
      `${history.id} is a sweep. Name one of its runs, such as ${idWithin(history.id, 1)}.`,
    );
  return history.decoding(0, () => ledgerOf(decisions));
}

/** Calls no fitness function and no strategy. */
export function folding(population: Population, witness: Witness, history: History): Playback {
  return ({ sequence, standing }, { births }, isThere) => {
    if (population.evaluations === standing.evaluations) return;
    if (!births) throw new DamageError(history.id, sequence, 'its births are missing');
    const reader = new BirthReader(births);
    history.decoding(sequence, () => {
      while (population.evaluations < standing.evaluations && !isThere?.())
        reader.play(population, witness);
    });
  };
}

export async function rerunning(
  population: Population,
  witness: Witness,
  history: History,
  ledger: Ledger,
): Promise<Playback> {
  if (ledger.engineVersion !== ENGINE_VERSION) {
    throw new IsolineError(
      `Run ${history.id} kept no births, and was made by engine version ${ledger.engineVersion}. This is version ${ENGINE_VERSION}, which cannot make them again.`,
    );
  }
  const engine = new Engine(population, { phases: ledger.phases, stop: {} }, witness);
  const data = await readData(history.store, history.id, ledger.setup);
  let driver: LocalDriver | undefined;
  return ({ standing }, _payload, isThere) => {
    while (population.evaluations < standing.evaluations && !isThere?.()) {
      (driver ??= localDriverOf(engine, ledger.setup, data)).advance(
        isThere ? 1 : standing.evaluations - population.evaluations,
      );
    }
  };
}

/** Folds the births where the history has them, and makes them again where it has not. */
export async function playbackOf(
  population: Population,
  witness: Witness,
  history: History,
  ledger: Ledger,
): Promise<Playback> {
  return ledger.setup.history === 'full'
    ? folding(population, witness, history)
    : rerunning(population, witness, history, ledger);
}

/**
 * Rebuilds the run as it was after `commit`, from the snapshot before it, and checks the digest.
 * With `isThere` it goes on into the next commit until that holds; those births are left unsealed in the recorder.
 */
export async function replayTo(
  history: History,
  commit: Commit,
  isThere?: (population: Population) => boolean,
): Promise<Replayed & { ledger: Ledger }> {
  const ledger = await readLedger(history, commit);
  const population = populationOf(ledger.setup);
  const start = await history.commit(commit.standing.snapshotSequence);
  if (start.sequence > 0) {
    const { snapshot } = await history.payload(start.sequence);
    history.decoding(start.sequence, () => loadSnapshot(population, snapshot!, start.standing));
  }
  const keepsBirths = ledger.setup.history === 'full';
  const replayed = {
    population,
    recorder: new Recorder(population, keepsBirths, start.standing.digest),
  };
  const play = await playbackOf(population, replayed.recorder, history, ledger);

  for await (const next of history.read({
    after: start,
    to: commit.sequence + 1,
    payloads: true,
  })) {
    play(next.commit, history.decodePayload(next.commit.sequence, next.entry));
  }
  if (!sameBytes(replayed.recorder.digest(), commit.standing.digest)) {
    throw new DamageError(history.id, commit.sequence, 'its births do not give its digest');
  }
  replayed.recorder.follow(commit);
  if (isThere && !isThere(population)) {
    const next = commit.sequence + 1;
    play(await history.commit(next), await history.payload(next), () => isThere(population));
  }
  return { ...replayed, ledger };
}
