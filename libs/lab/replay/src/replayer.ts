import { algorithmOf, isSameSearch, type Settings } from '@isoline/algorithms';
import type { Snapshot, Standing } from '@isoline/contracts';
import type { Population } from '@isoline/core';
import {
  type Commit,
  DamageError,
  decodeCheckpoint,
  doublesIn,
  type History,
  loadSnapshot,
  Recorder,
  sameBytes,
} from '@isoline/history';
import type { Checkpoint, Engine, Timeline } from '@isoline/loop';
import { possibleSettings } from '@isoline/spec';
import { populationOf, timelineOf } from './parts';
import { folding, type Playback, playbackOn, recalling, type ReplayContext } from './playback';
import { readState } from './read-state';
import type { RunState } from './state';

/** A recorded run, rebuilt in memory. */
export interface Replayed {
  readonly state: RunState;
  readonly population: Population;
  readonly timeline: Timeline;
  /** Has been told of every birth since the start or the snapshot, so it knows the digest. */
  readonly recorder: Recorder;
  /** The engine that made the births again, if one did. */
  readonly engine?: Engine;
}

/** A moment of a run: after `commit`, and then so many births of the next commit that `isThere` holds. */
export interface Position {
  readonly commit: Commit;
  readonly isThere?: (population: Population) => boolean;
}

/** Where playing begins: after a commit with a snapshot, or after the first. */
interface Origin {
  readonly commit: Commit;
  readonly snapshot?: Snapshot;
  readonly checkpoint?: Checkpoint;
}

/** Rebuilds the population at a position, and checks the digest. Births past the commit are left pending in the recorder. */
export async function replayTo(history: History, position: Position): Promise<Replayed> {
  const state = await readState(history, position.commit);
  const latest = await originOf(history, position.commit);
  // Where births are made again, their search needs its memory.
  const remembering = state.phases.find(({ settings }) => mayRemember(settings));
  const origin =
    state.setup.history === 'full' || !remembering || latest.checkpoint
      ? latest
      : await originBefore(history, position, remembering.at);
  return play(history, state, origin, position, playbackOn);
}

/** As `replayTo`, with all that the search needs in order to go on. */
export async function restoreTo(history: History, position: Position): Promise<Replayed> {
  const state = await readState(history, position.commit);
  if (state.setup.history === 'summary') return replayTo(history, position);
  const { takeover, settings } = await periodOfStep(history, state, position);
  const { hasMemory } = algorithmOf(settings);
  const { checkpoint, ...latest } = await originOf(history, position.commit);
  const origin =
    checkpoint?.takeover === takeover.number
      ? { ...latest, checkpoint }
      : hasMemory
        ? { ...(await originBefore(history, position, takeover.at)), checkpoint: undefined }
        : latest;
  return play(history, state, origin, position, async (context) => {
    await loadArchive(history, origin.commit, context.population);
    return hasMemory ? recalling(context, takeover.at) : folding(context);
  });
}

/** Whether the algorithm has memory, or one that a rule can set. */
const mayRemember = (settings: Settings): boolean =>
  [settings, ...(settings.rules ?? []).map(({ set }) => set)].some(
    (own) => algorithmOf(own).hasMemory,
  );

/** A period with the algorithm of the present step. A swap in mid-step waits for the step to close, so only the births tell which that is. */
async function periodOfStep(
  history: History,
  state: RunState,
  position: Position,
): Promise<Timeline['ofStep']> {
  const [first, ...others] = possibleSettings(state);
  return others.every((settings) => isSameSearch(settings, first))
    ? timelineOf(state, { evaluations: 0, waiting: 0 }).ofStep
    : (await replayTo(history, position)).timeline.ofStep;
}

/** The latest snapshot that a commit knows of. */
async function originOf(history: History, { standing }: Commit): Promise<Origin> {
  const commit = await history.commit(standing.snapshotSequence);
  if (commit.sequence === 0) return { commit };
  const { snapshot, checkpoint } = await history.payload(commit.sequence);
  return { commit, snapshot, checkpoint: decodeCheckpoint(checkpoint) as Checkpoint | undefined };
}

/** The latest snapshot up to a position that is within so many evaluations. */
async function originBefore(history: History, { commit }: Position, at: number): Promise<Origin> {
  const isPast = (standing: Standing): boolean => standing.evaluations > at;
  return originOf(history, isPast(commit.standing) ? await history.lastBefore(isPast) : commit);
}

/** Gives a population's archive the parts that are kept beside the snapshots, up to that of a commit. */
async function loadArchive(history: History, last: Commit, { archive }: Population): Promise<void> {
  const parts: Float64Array[] = [];
  for (let { sequence } = last; archive && sequence > 0;) {
    parts.push(doublesIn((await history.payload(sequence)).archive));
    sequence = Math.min(
      sequence - 1,
      (await history.commit(sequence - 1)).standing.snapshotSequence,
    );
  }
  for (const part of parts.reverse()) archive!.addRecords(part);
}

async function play(
  history: History,
  state: RunState,
  { commit: start, snapshot, checkpoint }: Origin,
  { commit: last, isThere }: Position,
  createPlayback: (context: ReplayContext) => Promise<Playback>,
): Promise<Replayed> {
  const population = populationOf(state.setup);
  if (start.sequence > 0)
    history.decoding(start.sequence, () => loadSnapshot(population, snapshot!, start.standing));
  const recorder = new Recorder(population, state.setup.history === 'full', start.standing.digest);
  const timeline = history.decoding(start.sequence, () =>
    timelineOf(state, population, start.standing.firing),
  );
  const playback = await createPlayback({
    history,
    state,
    population,
    timeline,
    listener: recorder,
    checkpoint,
  });

  recorder.continueFrom(start);
  const commits = history.read({ after: start, to: last.sequence + 1, payloads: true });
  for await (const { commit, entry } of commits) {
    playback.play(commit, history.decodePayload(commit.sequence, entry));
    recorder.continueFrom(commit);
  }
  checkDigest(history, last, recorder.digest());

  if (isThere && !isThere(population)) {
    const next = await history.commit(last.sequence + 1);
    const payload = await history.payload(next.sequence);
    if (payload.births) checkDigest(history, next, recorder.digestAfter(payload.births));
    playback.play(next, payload, () => isThere(population));
  }
  timeline.enterPhases();
  return { state, population, timeline, recorder, engine: playback.engine };
}

function checkDigest({ id }: History, { sequence, standing }: Commit, digest: Uint8Array): void {
  if (!sameBytes(digest, standing.digest))
    throw new DamageError(id, sequence, 'its births do not give its digest');
}
