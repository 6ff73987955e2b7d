import type { Direction, SelectionSettings } from '@isoline/core';
import type { AnalysisOptions, LandscapeAnalysis, Values } from '@isoline/landscapes';
import type { Settings, Stop } from '@isoline/search';
import type { Assignments, Design, Files, Setup, Spec } from '@isoline/spec';
import type { Lineage } from './neutrality/lineage';
import type { Plateaus } from './neutrality/plateaus';

export type Status = 'queued' | 'running' | 'paused' | 'interrupted' | 'finished' | 'failed';

export const isActive = (status: Status): boolean => status === 'queued' || status === 'running';

/** Where a run stands, or a sweep. */
export interface Summary {
  readonly id: string;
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
  readonly best: Champion | null;
  readonly digest: string;
  readonly helixAge: number | null;
  /** Failed evaluations, each attempt counted. */
  readonly failures: number;
  /** Null for a sweep, and where the history cannot be read. */
  readonly problem: Setup['problem'] | null;
  readonly strategy: string;
  /** The share of the nearest budget that is spent. */
  readonly progress: number;
  readonly seconds: number;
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
  /** An index into the design's cells. */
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
  readonly genome: string;
  /** What the genome stands for, where the problem has variables. */
  readonly variables?: Values;
  readonly evaluation: number;
  /** Where fitness is noisy, `fitness` is one lucky draw, and this is the mean of fresh ones. */
  readonly mean?: number;
}

/** What happened in a run, short of its births. */
export interface Story {
  /** With every swap among its changes, so that it reproduces the run from the start. */
  readonly spec: Spec;
  readonly population: number;
  readonly direction: Direction;
  readonly settings: Settings;
  readonly stop: Stop;
  readonly changes: readonly { readonly at: number; readonly set: Assignments }[];
  readonly forkedAt: number | null;
  /** With a hidden strand: the generations at which the present rate makes it mature and old (null at rate 0), and the least rate that makes sense. */
  readonly helix: {
    readonly mature: number | null;
    readonly old: number | null;
    readonly lowestRate: number;
  } | null;
  readonly improvements: readonly { readonly evaluation: number; readonly fitness: number }[];
  readonly samples: readonly (Sample & { readonly evaluation: number })[];
}

/** The population at the end of a generation. */
export interface Sample {
  readonly generation: number;
  readonly best: number;
  readonly mean: number;
  /** The mean distance between two members. For bit strings, in bits. */
  readonly diversity: number;
  /** Births from the start of the run that were exactly as fit as their mothers. */
  readonly neutralBirths: number;
  readonly helixAge?: number;
}

/** `evaluation` is how many had been made when it happened. */
export type RunEvent = {
  readonly sequence: number;
  readonly time: string;
  readonly evaluation: number;
} & (
  | { readonly type: 'started'; readonly spec: Spec; readonly settings: Settings }
  | { readonly type: 'births'; readonly count: number }
  | { readonly type: 'improved'; readonly fitness: number }
  | ({ readonly type: 'sampled' } & Sample)
  | { readonly type: 'answered'; readonly count: number }
  | {
      readonly type: 'failed';
      readonly genome: string;
      readonly cause: string;
      readonly stderr: string;
    }
  | { readonly type: 'rechecked'; readonly fitness: number; readonly again: readonly number[] }
  | { readonly type: 'snapshot' }
  | { readonly type: 'amended'; readonly set: Assignments }
  | { readonly type: 'changed'; readonly set: Assignments; readonly settings: Settings }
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

/** After so many evaluations, or at the end of a generation (0 is the first population). With neither, the latest. */
export interface Moment {
  readonly at?: number;
  readonly generation?: number;
}

export interface Member {
  readonly genome: string;
  readonly variables?: Values;
  /** Null where its evaluation failed. */
  readonly fitness: number | null;
  /** The evaluation at which it was born. */
  readonly bornAt: number;
}

export interface Replay {
  readonly evaluations: number;
  /** The last complete generation, if there is one. */
  readonly generation: number | null;
  readonly selection: SelectionSettings;
  readonly helixAge: number | null;
  readonly population: readonly Member[];
}

export interface Verdict {
  readonly ok: boolean;
  /** Worked out anew, up to the first difference. */
  readonly digest: string;
  /** `rerun` makes every birth again from the seed; `fold` applies the recorded ones. */
  readonly method: 'rerun' | 'fold';
  readonly firstDifference: {
    readonly sequence: number;
    readonly evaluation: number;
    readonly message: string;
  } | null;
}

/**
 * Everything that can be done with runs, wherever they are. A `run` argument is an id, a unique
 * prefix of one, or `last`. A run that is started goes on in the background; `follow` waits for it.
 * A sweep is named, followed, paused, resumed and removed as a run is. Its run 7 is `<sweep>.7`.
 */
export interface Lab {
  submit(spec: unknown, files?: Files): Promise<Summary>;
  /** Goes on with a run that has stopped, with more budget or other settings if `set` gives them. */
  resume(run: string, set?: Assignments): Promise<Summary>;
  /** Starts a new run with the same history up to a moment, and the same plan after it but for `set`. */
  fork(run: string, moment: Moment, set?: Assignments): Promise<Summary>;
  /** Starts the runs of a study: a spec with a `sweep` key. */
  sweep(study: unknown, files?: Files): Promise<Summary>;
  /** Starts a sweep of forks: so many futures with the change, and as many controls without it. */
  replicate(run: string, moment: Moment, set: Assignments, runs: number): Promise<Summary>;
  /** Resolves once the change is recorded, with the evaluation count after which it holds. */
  swap(run: string, set: Assignments): Promise<{ at: number }>;
  pause(run: string): Promise<Summary>;
  /** Stops a run if need be, and deletes it. Its forks stay whole. */
  remove(run: string): Promise<{ id: string }>;

  /** Runs and sweeps, oldest first. A sweep's own runs are its `trials`. */
  list(): Promise<Summary[]>;
  summary(run: string): Promise<Summary>;
  story(run: string): Promise<Story>;
  /** The run's summary whenever it changes, until the run stops. */
  follow(run: string, signal?: AbortSignal): AsyncIterable<Summary>;
  /** Every event from the start, until the run stops. */
  watch(run: string, signal?: AbortSignal): AsyncIterable<RunEvent>;
  replay(run: string, moment?: Moment): Promise<Replay>;
  /** Each individual that was the best so far, in order. */
  champions(run: string): AsyncIterable<Champion>;
  /** The best individual's ancestry. */
  lineage(run: string): Promise<Lineage>;
  /** The run's epochs between improvements. */
  plateaus(run: string): Promise<Plateaus>;
  /** The contents of the problem's file, as the run keeps it. */
  data(run: string): Promise<Uint8Array>;
  verify(run: string): Promise<Verdict>;
  /** A sweep's cells. Here and in `trials`, a lone run counts as a sweep of one. */
  design(sweep: string): Promise<Design>;
  /** A sweep's concluded runs, in order. */
  trials(sweep: string, options?: { readonly curves?: boolean }): AsyncIterable<Trial>;
  /** A run or a sweep, whole, as the bytes of a bundle. */
  exportBundle(run: string): AsyncIterable<Uint8Array>;
  /** It keeps its id unless that is taken. Nothing that a bundle names is run, and nothing in it goes on unasked. */
  importBundle(bytes: AsyncIterable<Uint8Array>): Promise<Summary>;
  /** The fitness of each genome on the spec's problem, and the seed of the instance. */
  evaluate(
    spec: unknown,
    genomes: readonly string[],
    files?: Files,
  ): Promise<{ seed: number; fitness: number[] }>;
  /** Measures the spec's landscape. */
  analyze(spec: unknown, options?: AnalysisOptions, files?: Files): Promise<LandscapeAnalysis>;

  /** Interrupts the runs that this lab is itself driving. They can be resumed. */
  close(): Promise<void>;
}

/** Waits until a run stops. */
export async function outcome(lab: Lab, run: string): Promise<Summary> {
  let last: Summary | undefined;
  for await (const summary of lab.follow(run)) last = summary;
  return last!;
}
