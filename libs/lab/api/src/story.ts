import type { Settings } from '@isoline/algorithms';
import type { Spec } from '@isoline/contracts';
import type { Direction, Objective } from '@isoline/core';
import type { Values } from '@isoline/landscapes';
import type { Stop } from '@isoline/loop';
import type { Assignments } from '@isoline/spec';
import type { Status } from './summary';

/** What happened in a run, short of its births. */
export interface Story {
  /** With every swap among its changes, so that it reproduces the run from the start. */
  readonly spec: Spec;
  readonly population: number;
  readonly direction: Direction;
  /** Where there are several. The direction, the improvements and the samples are then the hypervolume's. */
  readonly objectives?: readonly Objective[];
  readonly settings: Settings & Pick<Spec, 'cache' | 'patches'>;
  readonly stop: Stop;
  /** What makes no sense in the spec, and yet does no harm. */
  readonly warnings: readonly string[];
  /** Why evaluations failed: the five commonest causes, the commonest first. */
  readonly causes: readonly { readonly cause: string; readonly count: number }[];
  /** Every swap, and the firings of rules: of more than 1,000, an even sample and the last 20. */
  readonly changes: readonly (Change & { readonly at: number })[];
  /** How often its rules have fired. */
  readonly firings: number;
  readonly forkedAt: number | null;
  /** As in its summary. */
  readonly owner: string | null;
  /** On a cluster: each swap, pause and resume, with who asked for it. A fork's begin with its parent's. */
  readonly steering: readonly {
    readonly at: number;
    readonly action: 'swap' | 'pause' | 'resume';
    readonly by: string;
  }[];
  /** With a hidden strand: the generations at which the present rate makes it mature and old (null at rate 0), and the least rate that makes sense. */
  readonly helix: {
    readonly mature: number | null;
    readonly old: number | null;
    readonly lowestRate: number;
  } | null;
  readonly improvements: readonly { readonly evaluation: number; readonly fitness: number }[];
  readonly samples: readonly (Sample & { readonly evaluation: number })[];
}

interface Change {
  readonly set: Assignments;
  /** Where the run made it itself: the indexes of the rules that fired. */
  readonly rules?: readonly number[];
}

/** The population at the end of a generation. */
interface Sample {
  readonly generation: number;
  readonly best: number;
  readonly mean: number;
  /** The mean distance between two members. For bit strings, in bits. */
  readonly diversity: number;
  /** Births from the start of the run that were exactly as fit as their mothers. */
  readonly neutralBirths: number;
  readonly helixAge?: number;
  /** With several objectives. The best and the mean are then both the hypervolume so far. */
  readonly frontSize?: number;
  /** In a run with islands: the same of each. One with no feasible member, or with several objectives, has no best and no mean. */
  readonly islands?: readonly {
    readonly best?: number;
    readonly mean?: number;
    readonly diversity: number;
    readonly helixAge?: number;
  }[];
}

/** `evaluation` is how many had been made when it happened. */
export type RunEvent = {
  readonly sequence: number;
  readonly time: string;
  readonly evaluation: number;
  /** On a cluster: who asked for it, if someone did. */
  readonly by?: string;
} & (
  | { readonly type: 'started'; readonly spec: Spec; readonly settings: Settings }
  | { readonly type: 'births'; readonly count: number }
  | { readonly type: 'improved'; readonly fitness: number }
  | ({ readonly type: 'sampled' } & Sample)
  | { readonly type: 'answered'; readonly count: number }
  | {
      readonly type: 'failed';
      readonly genome?: string;
      readonly variables?: Values;
      readonly cause: string;
      readonly stderr: string;
    }
  | { readonly type: 'rechecked'; readonly fitness: number; readonly again: readonly number[] }
  | { readonly type: 'snapshot' }
  | { readonly type: 'amended'; readonly set: Assignments }
  | ({ readonly type: 'changed'; readonly settings: Settings } & Change)
  | { readonly type: 'forked'; readonly parent: string }
  | {
      readonly type: 'consulted';
      readonly role: string;
      readonly name: string;
      readonly version: string;
    }
  | { readonly type: 'imported'; readonly origin: string }
  | { readonly type: 'sweep'; readonly cells: number; readonly runs: number }
  | { readonly type: 'concluded'; readonly number: number; readonly status: Status }
  | {
      readonly type: 'queued' | 'running' | 'interrupted' | 'ended';
      readonly status: Status;
      readonly reason: string;
    }
);
