import type { AnalysisOptions, LandscapeAnalysis } from '@isoline/landscape-analysis';
import type { Assignments, Design, Files } from '@isoline/spec';
import type { Evaluation, EvaluationOptions, Importance } from './evaluation';
import type { Front, FrontOptions } from './front';
import type { Listed, ListOptions } from './listing';
import type { Lineage, Plateaus } from './neutrality';
import type { Moment, Replay, Verdict } from './replay';
import type { RunEvent, Story } from './story';
import type { Champion, LabelChange, Summary, Trial } from './summary';

export interface StartOptions extends Omit<LabelChange, 'untag'> {
  /** For a caller that may have to repeat the call: with the same id, it acts once. */
  readonly id?: string;
}

export interface ReplicateOptions extends StartOptions {
  /** As a study has it. Each combination of its values is an arm, beside the one control. */
  readonly vary?: Assignments;
}

/**
 * Everything that can be done with runs, wherever they are. A `run` argument is a name, an id, a unique
 * prefix of one, or `last`. A run that is started goes on in the background; `follow` waits for it.
 * A sweep is named, followed, paused, resumed and removed as a run is. Its run 7 is `<sweep>.7`.
 */
export interface Lab {
  submit(spec: unknown, files?: Files, options?: StartOptions): Promise<Summary>;
  /** Goes on with a run that has stopped, with more budget or other settings if `set` gives them. */
  resume(run: string, set?: Assignments): Promise<Summary>;
  /** Starts a new run with the same history up to a moment, and the same plan after it but for `set`. */
  fork(run: string, moment: Moment, set?: Assignments, options?: StartOptions): Promise<Summary>;
  /** Starts the runs of a study: a spec with a `sweep` key. */
  sweep(study: unknown, files?: Files, options?: StartOptions): Promise<Summary>;
  /** Starts a sweep of forks: so many futures with the change, and as many controls without it. */
  replicate(
    run: string,
    moment: Moment,
    set: Assignments,
    runs: number,
    options?: ReplicateOptions,
  ): Promise<Summary>;
  /** Resolves once the change is recorded, with the evaluation count after which it holds. */
  swap(run: string, set: Assignments): Promise<{ at: number }>;
  pause(run: string): Promise<Summary>;
  /** Stops a run if need be, and deletes it. Its forks stay whole. */
  remove(run: string): Promise<{ id: string }>;
  /** Names, tags or annotates a run or a sweep. Its history stays as it is. */
  label(run: string, change: LabelChange): Promise<Summary>;

  /** Runs and sweeps, oldest first. A sweep's own runs are its `trials`. */
  list(options?: ListOptions): Promise<Listed[]>;
  /** The id that a `run` argument stands for, even if the run cannot be read. */
  resolve(run: string): Promise<string>;
  summary(run: string): Promise<Summary>;
  story(run: string): Promise<Story>;
  /** The run's summary whenever it changes, until the run stops. */
  follow(run: string, signal?: AbortSignal): AsyncIterable<Summary>;
  /** Every event from the start, until the run stops. */
  watch(run: string, signal?: AbortSignal): AsyncIterable<RunEvent>;
  replay(run: string, moment?: Moment): Promise<Replay>;
  /** Each individual that was the best so far, in order. */
  champions(run: string): AsyncIterable<Champion>;
  /** Every birth so far, in order. A sweep gives those of its concluded runs, each with its `run`. */
  evaluations(run: string, options?: EvaluationOptions): AsyncIterable<Evaluation>;
  /** With several objectives: the feasible points that no evaluation up to a moment dominates. */
  front(run: string, options?: FrontOptions): Promise<Front>;
  /** Which variables mattered. A run without variables is refused. */
  importance(run: string): Promise<Importance>;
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
  /** It keeps its id unless that is taken, and its labels; a name that is taken gets a number. Nothing that a bundle names is run, and nothing in it goes on unasked. */
  importBundle(bytes: AsyncIterable<Uint8Array>): Promise<Summary>;
  /** The fitness of each genome on the spec's problem, or else its objectives, and the seed of the instance. */
  evaluate(
    spec: unknown,
    genomes: readonly string[],
    files?: Files,
  ): Promise<{ seed: number; fitness: number[]; objectives?: number[][] }>;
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
