import type { Trial } from '@isoline/lab';
import type { Cell, Design } from '@isoline/spec';

/** What the statistics need of one run. */
export interface Outcome {
  readonly replicate: number;
  readonly isHit: boolean;
  readonly hasFailed: boolean;
  /** Evaluations until the hit; without one, all that the run made. */
  readonly cost: number;
  /** NaN if it failed before its first evaluation. */
  readonly best: number;
}

/** A sweep's concluded runs, by cell. */
export interface Results {
  readonly design: Design;
  readonly outcomes: readonly (readonly Outcome[])[];
}

/** A failed run is a miss that used its whole budget, or failing early would look like speed. */
export function outcomeOf(trial: Trial, { stop }: Cell): Outcome {
  const { replicate, status, hitAt, evaluations, best } = trial;
  const hasFailed = status === 'failed';
  return {
    replicate,
    isHit: hitAt !== null,
    hasFailed,
    cost: hitAt ?? (hasFailed ? (stop.evaluations ?? evaluations) : evaluations),
    best: best?.fitness ?? NaN,
  };
}

export async function gather(
  design: Design,
  trials: AsyncIterable<Trial> | Iterable<Trial>,
): Promise<Results> {
  const outcomes = design.cells.map((): Outcome[] => []);
  for await (const trial of trials)
    outcomes[trial.cell].push(outcomeOf(trial, design.cells[trial.cell]));
  return { design, outcomes };
}

/** Evaluations until the target is hit, or the best fitness found. */
export type Measure = 'evaluations' | 'best';

export const hasGoal = ({ stop }: Cell): boolean => (stop.target ?? stop.optimum) !== undefined;

/** It follows from the design, and never from how the runs came out. */
export const usualMeasure = ({ cells }: Design): Measure =>
  cells.every(hasGoal) ? 'evaluations' : 'best';
