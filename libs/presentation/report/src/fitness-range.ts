import { spaceOf } from '@isoline/landscapes';
import { type Block, note } from './document';
import type { RunContext } from './run-context';
import { rounded } from './wording';

/** Later evaluations crowd around the best, so the first ones say what is usual. */
const FIRST = 20;
/** Past so many times the usual distance from the best, a fitness would flatten all the others. */
const OFF_SCALE = 100;

/** The fitness values that a run's charts draw. */
export interface FitnessRange {
  readonly holds: (fitness: number) => boolean;
  /** Says so, if any of these are not drawn. */
  readonly notesOn: (values: readonly number[]) => Block[];
}

/** It leaves out the penalties with which users' evaluators mark bad points. */
export async function fitnessRangeOf({
  lab,
  summary,
}: Omit<RunContext, 'story'>): Promise<FitnessRange> {
  const { id, problem, best } = summary;
  const { direction, variables } = spaceOf(problem!);
  if (!variables || !best) return { holds: () => true, notesOn: () => [] };
  const distances: number[] = [];
  for await (const { evaluation, fitness } of lab.evaluations(id)) {
    if (fitness !== null) distances.push(Math.abs(best.fitness - fitness!));
    if (evaluation === FIRST) break;
  }
  const median = Float64Array.from(distances).sort()[distances.length >> 1];
  const sign = direction === 'maximize' ? 1 : -1;
  const limit = best.fitness - sign * (OFF_SCALE * median || Infinity);
  const holds = (fitness: number): boolean => sign * fitness >= sign * limit;
  return {
    holds,
    notesOn: (values) =>
      values.every(holds) ? [] : [note(`A fitness worse than ${rounded(limit)} is not drawn.`)],
  };
}
