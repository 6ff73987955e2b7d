import type { Values } from '@isoline/landscapes';

/** One birth of a run, with all that was measured of it. */
export interface Evaluation {
  /** Only where a sweep was asked for: which of its runs made it. */
  readonly run?: string;
  /** From 1. */
  readonly evaluation: number;
  /** In a run with islands: where it was born. */
  readonly island?: number;
  /** A point of native variables has none. */
  readonly genome?: string;
  readonly variables?: Values;
  /** Null where it failed. A problem with several objectives has none. */
  readonly fitness?: number | null;
  /** Only where there are several, in their declared order. Null where it failed. */
  readonly objectives?: readonly number[] | null;
  /** Each is met at or below 0. Empty where it failed. */
  readonly constraints: readonly number[];
  /** Where the problem has constraints or hard clauses, and it did not fail. */
  readonly feasible?: boolean;
  readonly violation?: number;
  readonly metrics: Readonly<Record<string, number | string | boolean | null>>;
  /** What a user's evaluator took: the mean, where it was given several points at once. Null where none was recorded. */
  readonly seconds: number | null;
  /** Why it failed. */
  readonly error: string | null;
  /** The end of what its program printed, where that was recorded. */
  readonly log?: string;
}

export interface EvaluationOptions {
  /** At most so many of each run: the first ones, where a search explores, and then ever fewer up to the last. */
  readonly sample?: number;
  /** Those before this evaluation are left out, and cost no more than a replay. */
  readonly from?: number;
}

/** Which variables mattered to the fitness. */
export interface Importance {
  /** Largest first. They sum to 1. */
  readonly variables: readonly { readonly name: string; readonly importance: number }[];
  /** Where there are several: the same for each that varies. `variables` is then their mean. */
  readonly objectives?: readonly {
    readonly name: string;
    readonly variables: Importance['variables'];
  }[];
  /** How many it rests on. Of a long run, they are a sample. */
  readonly evaluations: number;
  /** Those of the sample that were left out: without a fitness, or with one far worse than any measurement. */
  readonly failures: number;
  readonly penalties: number;
}
