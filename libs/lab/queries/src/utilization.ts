import type { Standing } from '@isoline/contracts';
import type { Summary } from '@isoline/lab';
import { type Instance, isBuiltIn } from '@isoline/landscapes';

/** Workers that have waited for each other for less of their time would gain too little. */
const MIN_WAITING_SHARE = 0.3;
/** Quicker evaluations are held up by Isoline's own work, which more workers do not share. */
const MIN_EVALUATION_SECONDS = 0.002;

export function utilizationOf(
  problem: Instance | null,
  { workerTime, evaluations }: Standing,
): Pick<Summary, 'utilization' | 'advice'> {
  const { busySeconds = 0, idleSeconds = 0, waitingSeconds = 0 } = workerTime ?? {};
  const seconds = busySeconds + idleSeconds;
  if (seconds === 0) return { utilization: problem && isBuiltIn(problem) ? 1 : null, advice: null };
  const share = waitingSeconds / seconds;
  const isHeldUp =
    share >= MIN_WAITING_SHARE && busySeconds >= MIN_EVALUATION_SECONDS * evaluations;
  return {
    utilization: busySeconds / seconds,
    advice: isHeldUp
      ? `The workers spent ${Math.round(100 * share)}% of their time waiting for a batch to end. With --async (evaluation.async: true), each gets its next point at once.`
      : null,
  };
}
