import { compareScores, type Domain, type Point, type Random, type Score } from '@isoline/core';

export interface Observation {
  readonly point: Point;
  readonly score: Score;
}

/** Orders observations from the best. */
export const byScore = (one: Observation, other: Observation): number =>
  compareScores(one.score, other.score);

export interface Proposal {
  /** Within the domain. Nobody changes it afterwards. */
  readonly point: Point;
  /** The member whose place it takes if it is no worse. Left out, it takes the next place in turn. */
  readonly rival?: number;
}

/** What an optimizer may read. `Own` is its own settings, which a swap can change between two calls. */
export interface OptimizerContext<Own> {
  readonly domain: Domain;
  readonly settings: Own & {
    /** So many points can be evaluated at once. */
    readonly batch: number;
    /** Whether the same point can get another fitness. */
    readonly noisy?: boolean;
  };
  /** Keyed anew for each step, so it needs no place in a state. */
  readonly random: Random;
  /** How many places the run's population has. */
  readonly size: number;
  /** The members by place. There are fewer than `size` until the run has made so many evaluations. */
  members(): readonly Observation[];
}

/**
 * A search that asks for points and is told their scores. Its state is plain data (objects, arrays,
 * maps, sets and typed arrays), so that a copy of it is a checkpoint.
 */
export interface Optimizer<State, Own = object> {
  /** There are members already if the run had start points, or another algorithm before this one. */
  start(context: OptimizerContext<Own>): State;
  /** One point or more: as many as the batch, or all that do not depend on each other's scores. */
  ask(state: State, context: OptimizerContext<Own>): readonly Proposal[];
  /**
   * The scores of all that was asked for last, in order. On a user's problem without noise, a point
   * that the run has evaluated before is answered from memory, and costs no evaluation.
   */
  tell(state: State, observations: readonly Observation[], context: OptimizerContext<Own>): void;
  /** Under noise, the point that it takes for the best, which need not have been evaluated. */
  recommend?(state: State, context: OptimizerContext<Own>): Point;
}
