import { isDeepStrictEqual } from 'node:util';
import { Births, Commit as CommitMessage, Payload, Snapshot } from '@isoline/contracts';
import {
  BirthReader,
  type Commit,
  DamageError,
  type Entry,
  type History,
  Recorder,
  sameBytes,
  takeSnapshot,
} from '@isoline/history';
import { ENGINE_VERSION } from '@isoline/search';
import { strategies } from '@isoline/selection';
import type { Verdict } from './lab';
import { populationOf } from './parts';
import { folding, readLedger, type Replayed, rerunning } from './replayer';
import { toHex } from './summary';

type Difference = Omit<NonNullable<Verdict['firstDifference']>, 'sequence'>;

/**
 * Reads every byte of a history and works it out again. Where all its parts are built in, each birth
 * is made anew from the seed; otherwise the recorded births are folded.
 */
export async function verify(open: () => Promise<History>): Promise<Verdict> {
  let method: Verdict['method'] = 'rerun';
  let checked: Commit | undefined;
  const verdict = (firstDifference: Verdict['firstDifference']): Verdict => {
    return {
      ok: !firstDifference,
      digest: checked ? toHex(checked.standing.digest) : '',
      method,
      firstDifference,
    };
  };
  try {
    const history = await open();
    const ledger = await readLedger(history, await history.last());
    const population = populationOf(ledger.setup);
    const keepsBirths = ledger.setup.history === 'full';
    const isBuiltIn = ledger.phases.every(({ settings }) =>
      strategies.has(settings.selection.strategy),
    );
    if (keepsBirths && !(isBuiltIn && ledger.engineVersion === ENGINE_VERSION)) method = 'fold';
    const replayed = { population, recorder: new Recorder(population, keepsBirths) };
    const play =
      method === 'fold'
        ? folding(population, replayed.recorder, history)
        : await rerunning(population, replayed.recorder, history, ledger);

    for await (const { commit, entry } of history.read({ payloads: true })) {
      const payload = history.decodePayload(commit.sequence, entry);
      const first = population.evaluations + 1;
      if (
        commit.standing.evaluations - population.evaluations > 1 << 20 ||
        commit.standing.evaluations < population.evaluations
      ) {
        throw new DamageError(
          history.id,
          commit.sequence,
          'its count of evaluations is impossible',
        );
      }
      play(commit, payload);
      const difference = history.decoding(commit.sequence, () =>
        compare(commit, payload, replayed, first),
      );
      if (difference) return verdict({ sequence: commit.sequence, ...difference });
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

/** The stored commit against what the recorder has just made of the same stretch, which begins with birth `first`. */
function compare(
  commit: Commit,
  payload: Payload,
  { population, recorder }: Replayed,
  first: number,
): Difference | undefined {
  const made: Entry | undefined = recorder.take()[0];
  const birth = firstUnlike(payload.births, made && Payload.decode(made.payload).births);
  if (birth !== undefined)
    return {
      evaluation: first + birth,
      message: 'the recorded birth is not the one that the spec and seed give',
    };

  const { standing } = recorder;
  const { digest, best, generations } = commit.standing;
  const improvements = (events: CommitMessage['events']): unknown =>
    events.filter(({ kind }) => kind?.$case === 'improved');
  const bytesOf = (snapshot: Snapshot): Uint8Array => Snapshot.encode(snapshot).finish();
  const agreements = {
    digest: sameBytes(digest, standing.digest),
    'count of generations': generations === standing.generations,
    'best individual':
      best?.fitness === standing.best?.fitness &&
      sameBytes(best?.genome ?? digest, standing.best?.genome ?? digest),
    'list of improvements': isDeepStrictEqual(
      improvements(commit.events),
      improvements(made ? CommitMessage.decode(made.head).events : []),
    ),
    snapshot:
      !payload.snapshot || sameBytes(bytesOf(payload.snapshot), bytesOf(takeSnapshot(population))),
  };
  const [what] = Object.entries(agreements).find(([, agrees]) => !agrees) ?? [];
  return what === undefined
    ? undefined
    : {
        evaluation: population.evaluations,
        message: `the recorded ${what} does not follow from the births`,
      };
}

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
