import type { Summary } from '@isoline/lab';

/** A status with what qualifies it: the stop of a run, or the failures among a sweep's runs. */
export function statusOf({
  status,
  stopReason,
  runs,
}: Pick<Summary, 'status' | 'stopReason' | 'runs'>): string {
  if (!runs) return stopReason ? `${status} (${stopReason})` : status;
  return runs.failed > 0 ? `${status} (${runs.failed} of ${runs.all} failed)` : status;
}
