import type { Edits, Point, Score, SearchView } from '@isoline/core';
import type { OptimizerContext, Proposal } from '../optimizer';
import type { Settings } from '../settings';
import type { IslandView } from './async-islands';

/** An optimizer may add whatever it wants to know again when it is told, as plain data. */
export interface AsyncProposal extends Proposal {
  /** By place, as the population is now. The mother is by default the rival, or else the best member. */
  readonly mother?: number;
  readonly father?: number;
}

export interface AsyncContext<Own, Asked = AsyncProposal> extends OptimizerContext<Own> {
  readonly settings: Settings & Own;
  readonly population: SearchView;
  /** The island that is asked for a point, or on which a child is born. */
  readonly island: IslandView;
  /** What is being evaluated, oldest first. */
  readonly pending: readonly Asked[];
  /** Of the island's members: in `ask`, for an algorithm that uses a strategy, once the population is founded. */
  readonly weights?: Float64Array;
  /** The point that some edits make of two members. */
  pointFrom(mother: number, father: number, write: (edits: Edits) => void): Point;
}

/**
 * An algorithm that never waits: it is asked for a point while others are pending, and is told their
 * scores one by one, in any order. Of some it is never told, such as a point that was pending already.
 * Its state is plain data, as an `Optimizer`'s is.
 */
export interface AsyncOptimizer<State, Own = object, Asked extends AsyncProposal = AsyncProposal> {
  start(context: AsyncContext<Own, Asked>): State;
  ask(state: State, context: AsyncContext<Own, Asked>): Asked;
  /**
   * The place that a child takes in a founded population, or `NOBODY`. By default it is its rival's,
   * if the child is no worse than whoever is there by now, and without a rival the oldest member's.
   */
  placeOf?(state: State, asked: Asked, score: Score, context: AsyncContext<Own, Asked>): number;
  /** The child is not yet a member. A point that was answered from memory never will be. */
  tell?(state: State, asked: Asked, score: Score, context: AsyncContext<Own, Asked>): void;
  /** Under noise, the point that it takes for the best. */
  recommend?(state: State, context: AsyncContext<Own, Asked>): Point;
}
