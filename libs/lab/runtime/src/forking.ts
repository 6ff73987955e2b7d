import { Status } from '@isoline/contracts';
import { type Commit, encodePayload, type Entry, type History, sweepOf } from '@isoline/history';
import type { Moment } from '@isoline/lab';
import { positionOf, readData, readState, restoreTo } from '@isoline/replay';
import type { Assignments, Check } from '@isoline/spec';
import { Run } from './run';

/** A fork in memory. Its history is its parent's up to `commit`, and then what it has to hand over. */
export interface Fork {
  readonly run: Run;
  readonly commit: Commit;
}

export async function forkAt(
  parent: History,
  moment: Moment,
  set: Assignments,
  check?: Check,
  by?: string,
): Promise<Fork> {
  const position = await positionOf(parent, moment);
  const { commit } = position;
  const run = new Run(await restoreTo(parent, position));
  run.forkFrom(parent.id, (await readState(parent)).spec, by);
  if (Object.keys(set).length > 0) run.amend(set, { check });
  run.become(Status.QUEUED);
  return { run, commit };
}

export async function* entriesOfFork(
  parent: History,
  { run, commit }: Fork,
  id: string,
): AsyncGenerator<Entry> {
  yield* copyOf(parent, commit.sequence + 1, id);
  yield* run.take();
}

/** The first entries of a history, for the log `id`. The problem's file goes with them, unless a sweep keeps it. */
export async function* copyOf(history: History, count: number, id: string): AsyncGenerator<Entry> {
  for await (const { commit, entry } of history.read({ to: count, payloads: true })) {
    if (commit.sequence > 0 || !sweepOf(history.id) === !sweepOf(id)) yield entry;
    else {
      const { setup } = await readState(history, commit);
      const data = sweepOf(id)
        ? new Uint8Array()
        : await readData(history.store, history.id, setup);
      yield { head: entry.head, payload: encodePayload({ data }) };
    }
  }
}
