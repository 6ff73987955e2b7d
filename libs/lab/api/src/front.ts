import type { Objective } from '@isoline/core';
import type { Values } from '@isoline/landscapes';
import type { Moment } from './replay';

export interface FrontOptions extends Moment {
  /** For the hypervolume, a value for each objective. Default: the run's own. */
  readonly reference?: readonly number[];
}

export interface FrontPoint {
  /** The first that gave this point. */
  readonly evaluation: number;
  /** A point of native variables has none. */
  readonly genome?: string;
  readonly variables?: Values;
  /** In their declared order. */
  readonly objectives: readonly number[];
  readonly constraints?: readonly number[];
}

/** The feasible points that no evaluation up to a moment dominates. */
export interface Front {
  /** How many had been made by then. */
  readonly evaluations: number;
  readonly objectives: readonly Objective[];
  readonly hypervolume: number;
  /** Beyond four objectives the hypervolume is an estimate. */
  readonly isExact: boolean;
  /** Null where none was given, and the run has had no feasible point to work one out from. */
  readonly reference: readonly number[] | null;
  /** By their first objective, the best first. Different points with the same objectives are all here. */
  readonly points: readonly FrontPoint[];
}

/** So many of a front's points, evenly from one end to the other. */
export function spreadOver<Point>(points: readonly Point[], count: number): Point[] {
  const length = Math.min(count, points.length);
  const stride = (points.length - 1) / (length - 1 || 1);
  return Array.from({ length }, (_, index) => points[Math.round(index * stride)]);
}
