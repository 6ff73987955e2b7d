import { lastingFailureIn } from '@isoline/core';
import type { Trial } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import type { Cell, Design } from '@isoline/spec';
import { BudgetEstimator } from './budget';
import { isNoisy } from './resolved';

/** What a run found, with no lucky draw taken at its word. */
export interface Achievement {
  readonly isHit: boolean;
  /** With several objectives, the hypervolume. Where fitness is noisy, the mean of fresh evaluations of the best genome. NaN if the run failed without one. */
  readonly best: number;
  /** No point of it met `problem.constraints`, so it has no best and no hit. */
  readonly isInfeasible?: true;
}

/** What the statistics need of one run. */
export interface RunResult extends Achievement {
  readonly replicate: number;
  readonly hasFailed: boolean;
  /** Evaluations until the hit; without one, all that the run made, or its budget if it failed. */
  readonly cost: number;
  /** The evaluations that a run of its cell may make. */
  readonly budget: number;
}

/** A sweep's concluded runs, by cell. */
export interface SweepResults {
  readonly design: Design;
  readonly runs: readonly (readonly RunResult[])[];
}

/** Judges a design's runs. One lucky draw stops a noisy run, so its hit stands only if the fresh mean reaches the target too. */
export function achievementsIn(design: Design): (trial: Trial) => Achievement {
  const noisy = design.cells.map((_, cell) => isNoisy(design, cell));
  return ({ cell, hitAt, best, message, front, hypervolume }) => {
    if (front) return { isHit: hitAt !== null, best: hypervolume! };
    if (best?.constraints && !best.feasible) return { isHit: false, best: NaN, isInfeasible: true };
    if (!noisy[cell] && lastingFailureIn(message) !== 'noise')
      return { isHit: hitAt !== null, best: best?.fitness ?? NaN };
    const { direction, stop } = design.cells[cell];
    const [mean, goal] = [best?.mean ?? NaN, goalOf(stop) ?? NaN];
    const isConfirmed = direction === 'maximize' ? mean >= goal : mean <= goal;
    return { isHit: hitAt !== null && isConfirmed, best: mean };
  };
}

/** Null for a miss that failed: it costs its whole budget, or failing early would look like speed. */
export const costOf = (trial: Trial, { isHit }: Achievement): number | null =>
  isHit ? trial.hitAt : trial.status === 'failed' ? null : trial.evaluations;

export async function gather(
  design: Design,
  trials: AsyncIterable<Trial> | Iterable<Trial>,
): Promise<SweepResults> {
  const achievementOf = achievementsIn(design);
  const cells = design.cells.map((cell) => ({
    estimator: new BudgetEstimator(cell),
    runs: [] as (Omit<RunResult, 'cost' | 'budget'> & { cost: number | null })[],
  }));
  for await (const trial of trials) {
    const { estimator, runs } = cells[trial.cell];
    const achievement = achievementOf(trial);
    estimator.add(trial);
    runs.push({
      replicate: trial.replicate,
      hasFailed: trial.status === 'failed',
      cost: costOf(trial, achievement),
      ...achievement,
    });
  }
  return {
    design,
    runs: cells.map(({ estimator: { budget }, runs }) =>
      runs.map((run) => ({ ...run, cost: run.cost ?? budget, budget })),
    ),
  };
}

/** Evaluations until the target is hit, or the best fitness found. */
export type Measure = 'evaluations' | 'best';

const goalOf = ({ target, optimum }: Cell['stop']): number | undefined => target ?? optimum;

export const hasGoal = ({ stop }: Cell): boolean => goalOf(stop) !== undefined;

export const hasConstraints = ({ cells }: Design): boolean =>
  cells.some(({ setup: { problem } }) => 'constraints' in problem && Boolean(problem.constraints));

export const hasObjectives = ({ cells }: Design): boolean =>
  cells.some(({ setup }) => spaceOf(setup.problem).objectives);

/** Hypervolumes can be compared only with each other, and only against one reference point. */
export const areComparable = (cells: readonly Cell[]): boolean =>
  new Set(cells.map(({ setup }) => spaceOf(setup.problem).reference?.join())).size === 1;

export const hasNoise = (design: Design): boolean =>
  design.cells.some((_, cell) => isNoisy(design, cell));

/** It follows from the design, and never from how the runs came out. Under noise, luck decides when a run stops. */
export const defaultMeasure = (design: Design): Measure =>
  design.cells.every(hasGoal) && !hasNoise(design) ? 'evaluations' : 'best';
