import { FAILED } from './offspring';
import { covers } from './pareto/objectives';

/** What an evaluation measured. */
export interface Score {
  /** The fitness, oriented so that larger is better; `FAILED` where the evaluation failed. Beside objectives it is otherwise 0. */
  readonly merit: number;
  /** Each is met at or below 0. Those of a failed evaluation are 0, and mean nothing. */
  readonly constraints: Float64Array;
  /** The sum of the constraints above 0; Infinity where the evaluation failed. */
  readonly violation: number;
  /** Where there are several, each oriented so that larger is better. Those of a failed evaluation are 0. */
  readonly objectives: Float64Array;
}

const NONE: Float64Array = new Float64Array();

export const scoreOf = (merit: number, constraints = NONE, objectives = NONE): Score => ({
  merit,
  constraints,
  violation: violationOf(merit, constraints, 0, constraints.length),
  objectives,
});

/** Of so many constraints, from `start` on. */
export function violationOf(
  merit: number,
  constraints: Float64Array,
  start: number,
  count: number,
): number {
  let violation = 0;
  for (let index = start; index < start + count; index++)
    violation += Math.max(0, constraints[index]);
  return merit === FAILED ? Infinity : Math.min(violation, Number.MAX_VALUE);
}

/**
 * Negative where `one` is better: the less violation first (Deb 2000), and then the more merit.
 * With several objectives the better is the one that dominates, so 0 does not mean equal.
 */
export function compareScores(one: Score, other: Score): number {
  if (one.violation !== other.violation) return one.violation < other.violation ? -1 : 1;
  const count = one.objectives.length;
  if (count === 0 || one.violation > 0)
    return +(one.merit < other.merit) - +(one.merit > other.merit);
  return (
    +covers(other.objectives, 0, one.objectives, 0, count) -
    +covers(one.objectives, 0, other.objectives, 0, count)
  );
}

export type Direction = 'maximize' | 'minimize';
