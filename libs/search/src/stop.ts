import type { Population } from '@isoline/core';

export interface Stop {
  readonly evaluations?: number;
  readonly generations?: number;
  readonly target?: number;
  /** A fitness that cannot be beaten. */
  readonly optimum?: number;
  /** Evaluations without a new best. */
  readonly stagnation?: number;
  /** The engine reads no clock: its driver watches this one. */
  readonly seconds?: number;
}

export type StopReason = keyof Stop;

/** The stops that follow from the births alone. */
export class StopRule {
  private readonly evaluations: number;
  private readonly generations: number;
  private readonly stagnation: number;
  private readonly targetMerit: number;
  private readonly optimumMerit: number;

  constructor(
    private readonly population: Population,
    stop: Stop,
  ) {
    this.evaluations = stop.evaluations ?? Infinity;
    this.generations = stop.generations ?? Infinity;
    this.stagnation = stop.stagnation ?? Infinity;
    this.targetMerit = stop.target === undefined ? Infinity : population.sign * stop.target;
    this.optimumMerit = stop.optimum === undefined ? Infinity : population.sign * stop.optimum;
  }

  reason(): StopReason | undefined {
    const { population } = this;
    if (population.bestMerit >= this.targetMerit) return 'target';
    if (population.bestMerit >= this.optimumMerit) return 'optimum';
    if (population.evaluations >= this.evaluations) return 'evaluations';
    if (population.generation >= this.generations) return 'generations';
    if (population.evaluations - population.bestAt >= this.stagnation) return 'stagnation';
    return undefined;
  }

  /** How many more evaluations are sure to be wanted, unless one hits the target. */
  room(): number {
    const { population } = this;
    return Math.min(this.evaluations, population.bestAt + this.stagnation) - population.evaluations;
  }
}
