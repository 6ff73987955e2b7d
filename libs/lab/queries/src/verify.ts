import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { isAsync } from '@isoline/algorithms';
import {
  Best,
  Births,
  Commit as CommitMessage,
  Payload,
  Snapshot,
  Standing,
} from '@isoline/contracts';
import { finite } from '@isoline/core';
import {
  archiveAfter,
  BirthReader,
  type Commit,
  conclusionsIn,
  DamageError,
  type Entry,
  firingsIn,
  History,
  idWithin,
  improvementsIn,
  meanOfFresh,
  Recorder,
  sameBytes,
  samplesIn,
  type Store,
  takeSnapshot,
} from '@isoline/history';
import type { Story, Verdict } from '@isoline/lab';
import { isBuiltIn } from '@isoline/landscapes';
import {
  evolve,
  folding,
  isSweep,
  otherVersionIn,
  populationOf,
  readData,
  readState,
  recalling,
  type ReplayContext,
  type Replayed,
  rerunning,
  type RunState,
  standingOf,
  type State,
  timelineOf,
} from '@isoline/replay';
import { isBuiltInSearch, possibleSettings } from '@isoline/spec';
import { curveOf } from './curve';
import { toHex } from './summary';

type Difference = Omit<NonNullable<Verdict['firstDifference']>, 'sequence'>;

const PLAYBACKS = {
  rerun: rerunning,
  order: (context: ReplayContext) => recalling(context, 0),
  fold: folding,
};

/** More births than any commit holds. */
const MAX_BIRTHS_A_COMMIT = 1 << 20;

/**
 * Reads every byte of a history and works it out again. Where all its parts are built in, each birth
 * is made anew from the seed. So is an asynchronous run's, from its recorded answers in their order. Otherwise
 * the recorded births are folded.
 */
export async function verify(store: Store, id: string): Promise<Verdict> {
  let method: Verdict['method'] = 'rerun';
  let checked: Commit | undefined;
  const verdict = (firstDifference: Verdict['firstDifference']): Verdict => ({
    ok: !firstDifference,
    digest: checked ? toHex(checked.standing.digest) : '',
    method,
    firstDifference,
  });
  try {
    const history = await History.open(store, id);
    if (await isSweep(history)) return await verifySweep(history);
    const state = await readState(history);
    const { setup } = state;
    const keepsBirths = setup.history === 'full';
    method = methodFor(state);
    await readData(store, id, setup);

    const population = populationOf(setup);
    const recorder = new Recorder(population, keepsBirths);
    let snapshotAt = 0;
    const timeline = timelineOf(state, population);
    const context = { history, state, population, timeline, listener: recorder };
    const playback = await PLAYBACKS[method](context);
    for await (const { commit, entry } of withCheckedState(history)) {
      const payload = history.decodePayload(commit.sequence, entry);
      const first = population.evaluations + 1;
      const births = commit.standing.evaluations - population.evaluations;
      if (births < 0 || births > MAX_BIRTHS_A_COMMIT)
        throw new DamageError(id, commit.sequence, 'its count of evaluations is impossible');
      playback.play(commit, payload);
      const difference = history.decoding(commit.sequence, () =>
        compare(commit, payload, { state, population, timeline, recorder }, first, snapshotAt),
      );
      if (difference) return verdict({ sequence: commit.sequence, ...difference });
      if (payload.snapshot) snapshotAt = population.evaluations;
      checked = commit;
    }
    return verdict(null);
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return verdict({
      sequence: error.sequence,
      evaluation: (checked?.standing.evaluations ?? 0) + 1,
      message: error.detail,
    });
  }
}

function methodFor(state: RunState): Verdict['method'] {
  const { setup } = state;
  const all = possibleSettings(state);
  if (setup.history === 'summary') return 'rerun';
  if (otherVersionIn(state) || !all.every(isBuiltInSearch)) return 'fold';
  if (isBuiltIn(setup.problem)) return 'rerun';
  return all.some(isAsync) ? 'order' : 'fold';
}

/** A history's commits, each of whose standings must say what its events do. */
async function* withCheckedState(
  history: History,
): AsyncGenerator<{ commit: Commit; entry: Entry }> {
  let state: State | undefined;
  let freshValues: readonly number[] = [];
  for await (const { commit, entry } of history.read({ payloads: true })) {
    yield { commit, entry };
    const { sequence, standing, events } = commit;
    state = history.decoding(sequence, () => events.reduce(evolve, state)!);
    const due = standingOf(state);
    const before = freshValues;
    for (const { kind } of events) if (kind.$case === 'rechecked') freshValues = kind.value.again;
    const mean = standing.best?.mean;
    const unlike = firstFalse({
      status: due.status === standing.status && due.reason === standing.reason,
      'first hit': due.hitAt === standing.hitAt,
      'count of runs': isDeepStrictEqual(due.runs, standing.runs),
      'mean of the best': mean === undefined || finite(mean) === meanOfFresh(before),
    });
    if (unlike)
      throw new DamageError(
        history.id,
        sequence,
        `the recorded ${unlike} does not follow from the events`,
      );
  }
}

/** Verifies each concluded run, and that the sweep recorded it as it is. The digest is over theirs, in order. */
async function verifySweep(history: History): Promise<Verdict> {
  const { store } = history;
  const digests: Uint8Array[] = [];
  let method: Verdict['method'] = 'rerun';
  for await (const { commit, entry } of withCheckedState(history)) {
    const { curves } = history.decodePayload(commit.sequence, entry);
    for (const [index, { number, standing }] of conclusionsIn(commit).entries()) {
      const id = idWithin(history.id, number);
      const damage = (what: string) =>
        new DamageError(history.id, commit.sequence, `run ${id} is ${what}`);
      if ((await store.ids(id)).length === 0) throw damage('missing');
      const verdict = await verify(store, id);
      const { firstDifference } = verdict;
      if (firstDifference) {
        const message = `in run ${id}, ${firstDifference.message}`;
        return { ...verdict, firstDifference: { ...firstDifference, message } };
      }
      const run = await History.open(store, id);
      const own = (await run.last()).standing;
      if (
        !isDeepStrictEqual(
          [resultIn(own), await curveOf(run)],
          [resultIn(standing!), curves[index]],
        )
      )
        throw damage('not as the sweep recorded it');
      if (method !== 'fold' && verdict.method !== 'rerun') method = verdict.method;
      digests[number] = own.digest;
    }
  }
  const digest = digests
    .reduce((hash, own) => hash.update(own), createHash('sha256'))
    .digest('hex');
  return { ok: true, digest, method, firstDifference: null };
}

/** All of a standing but its place in the log and who steered it, which an import changes. */
const resultIn = (standing: Standing): string =>
  toHex(Standing.encode({ ...standing, decisionSequence: 0, steeredBy: [] }).finish());

/** The stored commit against what the recorder has just made of the same stretch, which begins with birth `first`. */
function compare(
  commit: Commit,
  payload: Payload,
  { population, recorder }: Replayed,
  first: number,
  snapshotAt: number,
): Difference | undefined {
  const entry: Entry | undefined = recorder.take()[0];
  const birth = firstUnlike(payload.births, entry && Payload.decode(entry.payload).births);
  if (birth !== undefined)
    return {
      evaluation: first + birth,
      message: 'the recorded birth is not the one that the spec and seed give',
    };
  const [stored, made] = [commit.standing, recorder.standing];
  const events = entry ? CommitMessage.decode(entry.head).events : [];
  const bytesOf = (snapshot: Snapshot): Uint8Array => Snapshot.encode(snapshot).finish();
  const bestOf = ({ best }: Standing): unknown =>
    best && toHex(Best.encode({ ...best, mean: undefined, recommended: undefined }).finish());
  const unlike = firstFalse({
    digest: sameBytes(stored.digest, made.digest),
    'count of generations': stored.generations === made.generations,
    'best individual': bestOf(stored) === bestOf(made),
    hypervolume: isDeepStrictEqual(stored.front, made.front),
    'last fitness': stored.lastFitness === made.lastFitness,
    'count of neutral births': stored.neutralBirths === made.neutralBirths,
    'age of the helix': stored.helixAge === made.helixAge,
    'list of improvements': isDeepStrictEqual(improvementsIn(commit), improvementsIn({ events })),
    'list of firings': isDeepStrictEqual(firingsIn(commit), firingsIn({ events })),
    'latest firing': isDeepStrictEqual(stored.firing, made.firing),
    'sample of a generation': areSameSamples(samplesIn(commit), samplesIn({ events })),
    archive: !payload.snapshot || sameBytes(payload.archive, archiveAfter(population, snapshotAt)),
    snapshot:
      !payload.snapshot || sameBytes(bytesOf(payload.snapshot), bytesOf(takeSnapshot(population))),
  });
  return unlike === undefined
    ? undefined
    : {
        evaluation: population.evaluations,
        message: `the recorded ${unlike} does not follow from the births`,
      };
}

/** Version 0.1.0 recorded an infinite mean where its sum overflowed. */
const areSameSamples = (stored: Story['samples'], made: Story['samples']): boolean =>
  isDeepStrictEqual(
    stored.map((own, index) =>
      Number.isFinite(own.mean) ? own : { ...own, mean: made[index]?.mean },
    ),
    made,
  );

const firstFalse = (checks: Record<string, boolean>): string | undefined =>
  Object.keys(checks).find((what) => !checks[what]);

function firstUnlike(stored: Births | undefined, made: Births | undefined): number | undefined {
  if (!stored || !made) return stored === made ? undefined : 0;
  if (isDeepStrictEqual(Births.encode(stored).finish(), Births.encode(made).finish()))
    return undefined;
  const ours = [...new BirthReader(made).numbers()];
  const index = [...new BirthReader(stored).numbers()].findIndex(
    (birth, at) => !isDeepStrictEqual(birth, ours[at]),
  );
  return Math.max(0, index);
}
