import { algorithmOf, type Settings, strategyNameOf } from '@isoline/algorithms';
import {
  type Answered,
  type Rechecked,
  type Spec,
  type Standing,
  Status,
  type WorkerTime,
} from '@isoline/contracts';
import type { Population } from '@isoline/core';
import { type Entry, type EventKind, type History, meanOfFresh, Recorder } from '@isoline/history';
import { type Engine, ENGINE_VERSION, type Stop, type StopReason } from '@isoline/loop';
import type { Trace } from '@isoline/observability';
import {
  engineOf,
  foldInto,
  populationOf,
  readWholeState,
  type Replayed,
  restoreTo,
  type RunState,
  timelineOf,
} from '@isoline/replay';
import {
  amend,
  type Assignments,
  type Plan,
  type PlannedPhase,
  planWithin,
  possibleSettings,
  replan,
  type Setup,
} from '@isoline/spec';
import { type AmendOptions, Job, type PlannedWork } from './job';

/** A run in memory: its engine and its plan. */
export class Run extends Job<RunState> {
  readonly population: Population;
  readonly engine: Engine;
  private readonly recorder: Recorder;
  /** Those entered so far, and those to come. */
  private phases: readonly PlannedPhase[] = [];
  private stop: Stop = {};
  /** How many evaluations had been made when the stop was last set. */
  private plannedAt = 0;

  constructor({ state, population, recorder, timeline, engine }: Replayed) {
    super(recorder.builder, state);
    this.population = population;
    this.recorder = recorder;
    this.engine = engine ?? engineOf(state, population, recorder, { timeline });
    recorder.takeCheckpoint = () => this.engine.checkpoint();
    timeline.onChange = (phase) => this.noteChange(phase);
    // In a fork, rules may have fired since the last commit.
    this.noteChange();
    this.replan();
  }

  /** A queued run that has made no evaluation. */
  static start(
    { spec, setup, phases: [{ settings }] }: Plan,
    data: Uint8Array = new Uint8Array(),
    trace: Trace = '',
    by?: string,
  ): Run {
    const population = populationOf(setup);
    const recorder = new Recorder(population, setup.history === 'full');
    const value = {
      engineVersion: ENGINE_VERSION,
      spec: JSON.stringify(spec),
      setup: JSON.stringify(setup),
      settings: JSON.stringify(settings),
      by,
    };
    const fold = foldInto<RunState>(recorder.builder);
    Object.assign(recorder.standing, headlineOf(settings), { trace });
    recorder.decide({ $case: 'started', value }, { data });
    const { state } = fold;
    return new Run({ population, recorder, state, timeline: timelineOf(state, population) });
  }

  static async restore(history: History): Promise<Run> {
    return new Run(await restoreTo(history, { commit: await history.last() }));
  }

  get setup(): Setup {
    return this.state.setup;
  }

  /** Of the time that the spec allows. */
  get secondsLeft(): number {
    return (this.stop.seconds ?? Infinity) - this.recorder.standing.seconds;
  }

  get stopReason(): StopReason | undefined {
    return this.engine.stopReason ?? (this.secondsLeft <= 0 ? 'seconds' : undefined);
  }

  get plannedWork(): [PlannedWork] {
    const { state, phases } = this;
    const settings = possibleSettings({ ...state, phases }, state.phases.length - 1);
    return [{ problem: this.setup.problem, settings }];
  }

  /** Counts time spent running. */
  spend(seconds: number): void {
    const { standing } = this.recorder;
    const { evaluations, generation } = this.population;
    const { stop } = this;
    standing.seconds += seconds;
    const shares = [
      evaluations / (stop.evaluations ?? Infinity),
      Math.max(0, generation) / (stop.generations || Infinity),
      standing.seconds / (stop.seconds ?? Infinity),
    ];
    standing.progress = Math.min(1, Math.max(...shares));
  }

  /** Adds to the sums of the workers' time. */
  spendWorkers(more: WorkerTime): void {
    const { standing } = this.recorder;
    const { busySeconds = 0, idleSeconds = 0, waitingSeconds = 0 } = standing.workerTime ?? {};
    standing.workerTime = {
      busySeconds: busySeconds + more.busySeconds,
      idleSeconds: idleSeconds + more.idleSeconds,
      waitingSeconds: waitingSeconds + more.waitingSeconds,
    };
  }

  amend(set: Assignments, { request = '', by, check }: AmendOptions = {}): void {
    const at = this.population.evaluations;
    replan(this.setup, amend(this.state.spec, at, set), at, check);
    this.decide({ $case: 'amended', value: { set: JSON.stringify(set), request, by } });
    this.replan();
  }

  note(kind: EventKind): void {
    this.recorder.note(kind);
  }

  /** Hands answers over without the latest births, which follow from such answers and cost far more to commit. */
  takeAhead(value: Answered): Entry[] {
    const { builder, population } = this;
    builder.commitAhead({ evaluation: population.evaluations, kind: { $case: 'answered', value } });
    return builder.take();
  }

  noteFailure(genome: string, { cause, stderr }: { cause: string; stderr: string }): void {
    this.recorder.standing.failures++;
    this.note({ $case: 'failed', value: { genome, cause, stderr } });
  }

  /** @param value Its `again` are fresh values of the best genome, or of the one that the search recommends. */
  noteRecheck(value: Rechecked, isNoisy: boolean, recommended?: Uint8Array): void {
    this.note({ $case: 'rechecked', value });
    if (isNoisy) this.recorder.estimateBest(meanOfFresh(value.again), recommended);
  }

  /** From here on this is a run of its own, with its parent's whole plan. */
  forkFrom(parent: string, spec: Spec, by?: string): void {
    Object.assign(this.recorder.standing, { parent, trace: '' });
    this.decide({ $case: 'forked', value: { parent, spec: JSON.stringify(spec), by } });
    this.replan();
  }

  async finish(stored: () => Promise<History>): Promise<void> {
    const { stopReason, population } = this;
    // The hit lies among improvements that a restored run has not folded.
    if (
      (stopReason === 'target' || stopReason === 'optimum') &&
      population.bestAt <= this.plannedAt
    )
      this.fold.state = (await readWholeState(await stored())) as RunState;
    this.spend(0);
    this.become(Status.FINISHED, stopReason);
  }

  take(): Entry[] {
    return this.recorder.take();
  }

  protected decide(kind: EventKind): void {
    this.recorder.decide(kind);
  }

  /** The recorder hears of a firing by itself. */
  private noteChange(phase?: number): void {
    const { settings } = this.engine;
    Object.assign(this.recorder.standing, headlineOf(settings));
    if (phase === undefined) return;
    const { set } = this.phases[phase];
    this.decide({
      $case: 'changed',
      value: { set: JSON.stringify(set), settings: JSON.stringify(settings) },
    });
  }

  /** Phases that were entered stay as they were recorded. The rest are worked out from the spec. */
  private replan(): void {
    const { phases, variantOf, stop } = planWithin(this.setup, this.state.spec);
    this.phases = [...this.state.phases, ...phases.slice(this.state.phases.length)];
    this.stop = stop;
    this.plannedAt = this.population.evaluations;
    this.engine.setSchedule({ phases: this.phases, variantOf, stop });
    this.spend(0);
  }
}

/** What a list of runs shows of the settings. */
const headlineOf = (settings: Settings): Pick<Standing, 'seed' | 'algorithm' | 'strategy'> => ({
  algorithm: settings.algorithm,
  seed: settings.seed,
  strategy: algorithmOf(settings).usesStrategy ? strategyNameOf(settings) : settings.algorithm,
});
