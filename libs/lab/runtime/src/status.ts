import type { Status } from '@isoline/contracts';
import { type Commit, CommitBuilder, type LogWriter } from '@isoline/history';

/** Gives an unfinished job another status without restoring it, which can take long, fail, or take too much memory. */
export function appendStatus(
  log: LogWriter,
  last: Commit,
  status: Status,
  { reason = '', request = '' } = {},
): Promise<void> {
  const builder = new CommitBuilder().continueFrom(last);
  Object.assign(builder.standing, { status, reason });
  builder.commit({}, { $case: 'transition', value: { status, reason, request } });
  return log.append(builder.take());
}
