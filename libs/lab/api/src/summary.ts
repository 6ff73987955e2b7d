import type { Values } from '@isoline/landscapes';
import type { Setup } from '@isoline/spec';

export type Status = 'queued' | 'running' | 'paused' | 'interrupted' | 'finished' | 'failed';

export const isActive = (status: Status): boolean => status === 'queued' || status === 'running';

/** What holds a run that is at this stop, and how it could go on. */
export function adviceAt(stopReason: string): string {
  if (stopReason === 'runs') return 'The sweep has no runs left to make.';
  if (stopReason === 'exhausted') return 'It has evaluated every point that there is.';
  if (stopReason === 'optimum')
    return "It has reached the problem's optimum. To go on all the same: --set stop.optimum=false";
  return `It is at its stop.${stopReason}. To go on, change that or take it away: --set stop.${stopReason}=${['target', 'helix'].includes(stopReason) ? 'null' : '…'}`;
}

/** What is left out stays. Null or empty text takes a name or a note away. */
export interface LabelChange {
  /** No two runs or sweeps in a store have the same, in any letter case. */
  readonly name?: string | null;
  /** To add. */
  readonly tags?: readonly string[];
  readonly untag?: readonly string[];
  readonly note?: string | null;
}

/** Where a run stands, or a sweep. */
export interface Summary {
  readonly id: string;
  readonly name: string | null;
  /** A sweep's runs have its tags. */
  readonly tags: readonly string[];
  readonly note: string | null;
  /** On a cluster: who started, forked or imported it, by the name of their token. A sweep's runs have its owner. */
  readonly owner: string | null;
  /** On a cluster: who has swapped, paused or resumed it. */
  readonly steeredBy: readonly string[];
  readonly status: Status;
  /** Which stop finished the run. */
  readonly stopReason: string | null;
  /** Why the run failed, paused by itself, or waits. */
  readonly message: string | null;
  readonly seed: number;
  readonly evaluations: number;
  /** Complete generations after the first population. */
  readonly generations: number;
  readonly hitAt: number | null;
  /** Null with several objectives, where `Lab.front` gives the best points. */
  readonly best: Champion | null;
  /** Of the front, where there are several objectives. Targets and statistics read it in place of a best fitness. */
  readonly hypervolume: number | null;
  readonly front: {
    /** Points with the same objectives count once. 0 while none is feasible. */
    readonly size: number;
    /** As it was given, or worked out from the first feasible points. Empty until there is one. */
    readonly reference: readonly number[];
  } | null;
  readonly digest: string;
  readonly helixAge: number | null;
  /** Failed evaluations, each attempt counted. */
  readonly failures: number;
  /** Null for a sweep, and where the history cannot be read. */
  readonly problem: Setup['problem'] | null;
  /** The one in force, and so what `auto` chose. Empty for a sweep. */
  readonly algorithm: string;
  /** The GA's, or the name of another algorithm. */
  readonly strategy: string;
  /** The share of the nearest budget that is spent. */
  readonly progress: number;
  readonly seconds: number;
  /**
   * The share of their time that the workers spent evaluating. A built-in problem has none to wait, so
   * its share is 1. Null for a sweep, and where none was measured.
   */
  readonly utilization: number | null;
  /** What would make the run quicker, where the workers have mostly waited for each other. */
  readonly advice: string | null;
  readonly parent: string | null;
  /** The sweep that the run belongs to. */
  readonly sweep: string | null;
  /** Only a sweep has it. A run is concluded once it has finished or failed. */
  readonly runs: {
    readonly all: number;
    readonly concluded: number;
    readonly failed: number;
  } | null;
  readonly createdAt: string;
  /** Of its OpenTelemetry trace, if it has one. */
  readonly traceId: string | null;
}

/** A run as its sweep recorded it. */
export interface Trial extends Summary {
  /** An index into the cells of its sweep's design. */
  readonly cell: number;
  /** From 1. The runs of one replicate share their seeds. */
  readonly replicate: number;
  /** Of its last evaluation. */
  readonly lastFitness: number;
  /** Its improvements, if they were asked for. */
  readonly curve?: { readonly evaluations: readonly number[]; readonly fitness: readonly number[] };
}

export interface Champion {
  readonly fitness: number;
  /** A point of native variables has none. */
  readonly genome?: string;
  /** What the genome stands for, where the problem has variables. */
  readonly variables?: Values;
  readonly evaluation: number;
  /** Where fitness is noisy, `fitness` is one lucky draw, and this is the mean of fresh ones. */
  readonly mean?: number;
  readonly constraints?: readonly number[];
  /** Where the problem has constraints: whether it meets them all. */
  readonly feasible?: boolean;
  /** The sum of its constraints that are above 0. For MAX-SAT, the count of hard clauses that it breaks. */
  readonly violation?: number;
  /** For MAX-SAT with hard clauses: the weight of the soft ones that it breaks. */
  readonly softCost?: number;
}
