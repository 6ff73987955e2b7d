import { strategyNameOf } from '@isoline/algorithms';
import type { Members, Population, StrategyChoice } from '@isoline/core';
import type { Engine, LocalDriver } from '@isoline/loop';
import { blame, blaming, checked, refuseDisplaced } from './blame';
import type { Driver } from './drive';
import type { TimeSlice } from './time-slice';
import { nextTurn } from './turns';

const TURN_MS = 5;

/** What a driver needs of a run. */
export interface Driven {
  readonly engine: Engine;
  readonly secondsLeft: number;
  spend(seconds: number): void;
}

/** Where a run gets its weights and its fitness. A call goes on trying until `isWanted` says otherwise. */
export interface Sources {
  /** The tight loop, where the landscape is in this process. It serves while the strategy is too. */
  readonly local?: LocalDriver;
  /** The most candidates in one call of `evaluate`. */
  readonly maxCandidates: number;
  weigh(choice: StrategyChoice, members: Members, isWanted: () => boolean): Promise<Answer>;
  /** The fitness of the offspring's present candidates. */
  evaluate(population: Population, isWanted: () => boolean): Promise<Answer>;
  /** Takes an asynchronous run on, until it is at its stop or no longer asynchronous. */
  workAsynchronously?(): Promise<void>;
  /** The run has spent so long on calls. */
  readonly onWait?: (seconds: number) => void;
  /** What is left to do once the run is at its stop. */
  settle?(): Promise<void>;
  /** Called as the run begins to compute, so that a step that holds up the thread can be traced to it. */
  readonly onStep?: () => void;
  /** Why there is no answer, while there is none. */
  readonly waitsFor?: () => string | undefined;
  close?(): Promise<void>;
}

export interface Answer {
  readonly values: Float64Array;
  /** Beside fitness values, where the problem has any. */
  readonly constraints?: Float64Array;
  readonly objectives?: Float64Array;
  /** Called as the run takes the answer up, which it may never do. */
  readonly onUse?: () => void;
}

/** A call made under one schedule of the engine, and what to do with its answer. */
interface PendingCall {
  readonly scheduleVersion: number;
  readonly done: Promise<(slice: TimeSlice) => void>;
}

/**
 * Drives a run, wherever its parts are. A call outlasts the time slice in which it began, so a slow
 * answer holds up no swap or pause; and a change of schedule drops it.
 */
export class RunDriver implements Driver {
  private readonly engine: Engine;
  private pending: PendingCall | undefined;
  private settling: Promise<boolean> | undefined;
  private isClosed = false;
  private hasSettled = false;

  private idleSince: number | undefined;

  constructor(
    private readonly run: Driven,
    private readonly sources: Sources,
  ) {
    this.engine = run.engine;
  }

  get waitsFor(): string | undefined {
    return this.sources.waitsFor?.();
  }

  get isSettled(): boolean {
    return this.hasSettled || !this.sources.settle;
  }

  async work(slice: TimeSlice): Promise<void> {
    const { engine, run } = this;
    this.sources.onStep?.();
    while (slice.millisecondsLeft > 0) {
      if (engine.stopReason !== undefined || run.secondsLeft <= 0) return this.settle(slice);
      if (this.pending?.scheduleVersion !== engine.scheduleVersion) this.begin();
      const finish = await slice.race(this.pending!.done);
      this.countWait();
      if (!finish) return;
      this.pending = undefined;
      this.sources.onStep?.();
      finish(slice);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.sources.close?.();
  }

  private async settle(slice: TimeSlice): Promise<void> {
    this.pending = undefined;
    if (this.isSettled) return;
    this.settling ??= this.sources.settle!().then(() => true);
    this.hasSettled = (await slice.race(this.settling)) ?? false;
  }

  private begin(): void {
    const { engine, sources } = this;
    const { local } = sources;
    refuseDisplaced(engine.settings.selection);
    if (local?.canAdvance) {
      this.idleSince = undefined;
      return this.send(nextTurn, (_, slice) => this.compute(local, slice));
    }
    this.idleSince ??= performance.now();
    if (engine.asynchronous)
      return this.send(
        () => sources.workAsynchronously!(),
        () => undefined,
      );
    const choice = engine.awaitedStrategy();
    if (choice === undefined) return this.propose();
    const { strategy, members = engine.population } = choice;
    this.send(
      (isWanted) =>
        sources.weigh(choice, members, isWanted).catch((error: unknown) => blame(strategy, error)),
      ({ values, onUse }) => {
        onUse?.();
        blaming(strategy, () => this.propose(checked(values, members.size, 'weights')));
      },
    );
  }

  private propose(weights?: Float64Array): void {
    const { engine, sources } = this;
    const { offspring } = engine.population;
    if (!engine.propose(sources.maxCandidates, weights)) return;
    this.send(
      (isWanted) => sources.evaluate(engine.population, isWanted),
      ({ values, constraints, objectives, onUse }) => {
        onUse?.();
        if (constraints) offspring.constraintsOf(offspring.from, offspring.to).set(constraints);
        if (objectives) offspring.objectivesOf(offspring.from, offspring.to).set(objectives);
        offspring.fitness.set(
          checked(values, offspring.to - offspring.from, 'fitness values'),
          offspring.from,
        );
        engine.accept();
      },
    );
  }

  private send<Result>(
    ask: (isWanted: () => boolean) => Promise<Result>,
    use: (result: Result, slice: TimeSlice) => void,
  ): void {
    const { scheduleVersion } = this.engine;
    const done = ask(
      () => !this.isClosed && !this.settling && this.engine.scheduleVersion === scheduleVersion,
    ).then((result) => (slice: TimeSlice) => use(result, slice));
    done.catch(() => undefined); // A call that was dropped may still fail.
    this.pending = { scheduleVersion, done };
  }

  /** One turn of the tight loop, in strides that grow until the clock is seldom read. */
  private compute(local: LocalDriver, slice: TimeSlice): void {
    const { engine, run } = this;
    const start = performance.now();
    const end = start + Math.min(TURN_MS, slice.millisecondsLeft, 1000 * run.secondsLeft);
    const { population, nextChangeAt } = engine;
    let [now, stride] = [start, 1];
    try {
      do {
        const [before, { settings }] = [now, engine];
        const births = Math.min(stride, nextChangeAt - population.evaluations);
        blaming(strategyNameOf(settings), () => local.advance(births));
        now = performance.now();
        // Under what a rule has set, a birth may cost much more.
        if (engine.settings !== settings) stride = 1;
        else if (now - before < 1) stride *= 2;
      } while (
        engine.stopReason === undefined &&
        now < end &&
        population.evaluations < nextChangeAt &&
        local.canAdvance
      );
    } finally {
      run.spend((now - start) / 1000);
    }
  }

  /** Waiting for an answer counts as running. Waiting for a turn, or for a service that is down, does not. */
  private countWait(): void {
    if (this.idleSince === undefined) return;
    const now = performance.now();
    const seconds = this.waitsFor ? 0 : (now - this.idleSince) / 1000;
    this.run.spend(seconds);
    this.sources.onWait?.(seconds);
    this.idleSince = now;
  }
}
