// A job's status changes here without the job being restored, which can take long, fail, or take too much memory.
import { Status } from '@isoline/contracts';
import {
  type Command,
  CommitBuilder,
  hasEnded,
  History,
  type LogWriter,
  type Store,
} from '@isoline/history';
import type { CommandBody } from './driving/run-writer';

/** A log, with its lock. */
interface Locked {
  readonly store: Store;
  readonly id: string;
  readonly log: LogWriter;
}

/** A job that has ended stays as it is. */
export async function appendStatus(
  { store, id, log }: Locked,
  status: Status,
  { reason = '', request = '', by }: { reason?: string; request?: string; by?: string } = {},
): Promise<void> {
  const last = await (await History.open(store, id)).last();
  if (hasEnded(last.standing.status) || last.standing.status === status) return;
  const builder = new CommitBuilder().continueFrom(last);
  Object.assign(builder.standing, { status, reason });
  builder.commit({}, { $case: 'transition', value: { status, reason, request, by } });
  await log.append(builder.take());
}

export const isPause = ({ body }: Command): boolean => 'pause' in (JSON.parse(body) as CommandBody);

/** Applies the commands to pause, and leaves the others waiting. Returns whether there was one. */
export async function applyPauses(locked: Locked): Promise<boolean> {
  const pauses = (await locked.store.commands(locked.id)).filter(isPause);
  for (const pause of pauses) {
    const { by } = JSON.parse(pause.body) as CommandBody;
    await appendStatus(locked, Status.PAUSED, { request: pause.id, by });
    await locked.log.acknowledge(pause);
  }
  return pauses.length > 0;
}
