import {
  algorithmOf,
  AsyncSearch,
  isAsync,
  type Phase,
  type Search,
  type Settings,
  settingsAt,
  StartPoints,
  takeoverAt,
} from '@isoline/algorithms';
import type { BirthListener, Point, Population, StrategyChoice } from '@isoline/core';
import { type Stop, type StopReason, StopRule } from './stop';

/** Rises whenever the loop, an encoding, a strategy or a landscape would give other births. Each algorithm has a version of its own. */
export const ENGINE_VERSION = 1;

export interface Schedule {
  readonly phases: readonly Phase[];
  readonly stop: Stop;
}

/** What a search remembers, so that recovery need not take it through its births again. It can be thrown away. */
export interface Checkpoint {
  /** The index of the phase with which the search took over. */
  readonly takeover: number;
  readonly memory: unknown;
}

export interface EngineOptions {
  /** These are born before any algorithm takes over. */
  readonly start?: readonly Point[];
  /** Taken when the population was as it is now. */
  readonly checkpoint?: Checkpoint;
}

/** In place of a takeover, while the start points are being born. */
const START = -2;

/**
 * Takes a population forward, with no I/O, clock or transport. A driver repeats: get the weights
 * of `awaitedStrategy`, if any; `propose`; write the candidates' fitness into the offspring; `accept`.
 */
export class Engine {
  stopReason: StopReason | undefined;
  /** Rises with each change of schedule. An answer to what was asked before it is void. */
  scheduleVersion = 0;
  /** Hears of each planned phase as it begins. */
  onPhase: (phase: number) => void = () => undefined;
  private search!: Search;
  private takeover = -1;
  /** How many evaluations had been made when the search was created. */
  private searchAt = -1;
  /** Another algorithm takes over when this step closes. */
  private isHandingOver = false;
  private phases: readonly Phase[] = [];
  private nextPhase = 0;
  private nextPhaseAt = Infinity;
  private stop: Stop = {};
  private rule!: StopRule;

  constructor(
    readonly population: Population,
    schedule: Schedule,
    private readonly listener: BirthListener,
    private readonly options: EngineOptions = {},
  ) {
    this.setSchedule(schedule);
  }

  /** The count of evaluations after which a birth may cost much more than now: at the next phase, or once the population is founded. */
  get nextChangeAt(): number {
    const { isFounded, evaluations, size } = this.population;
    return Math.min(this.nextPhaseAt, isFounded ? Infinity : Math.max(size, evaluations + 1));
  }

  /** The settings that vary the next birth. */
  get settings(): Settings {
    return this.phases[this.nextPhase - 1].settings;
  }

  /** The search in force, if it is one whose driver asks it for points and says which answer is next. */
  get asynchronous(): AsyncSearch | undefined {
    return this.search instanceof AsyncSearch ? this.search : undefined;
  }

  /** How many more evaluations are sure to be wanted, unless one hits the target. */
  get room(): number {
    return this.rule.room();
  }

  /** Changes the schedule from the next birth on. Candidates that were proposed and not accepted are void. */
  setSchedule({ phases, stop }: Schedule): void {
    const { population } = this;
    this.scheduleVersion++;
    this.phases = phases;
    this.nextPhase = phases.findLastIndex((phase) => phase.at <= population.evaluations) + 1;
    this.stop = stop;
    this.configure();
  }

  awaitedStrategy(): StrategyChoice | undefined {
    return this.search.awaitedStrategy();
  }

  /** Between any two births. It holds until the next call of `accept` ends. */
  checkpoint(): Checkpoint | undefined {
    const memory = this.search.checkpoint?.();
    return memory === undefined ? undefined : { takeover: this.takeover, memory };
  }

  /** Under noise, the point that the search takes for the best, if it has a view of its own. */
  recommend(): Point | undefined {
    return this.search.recommend?.();
  }

  /** Fills the offspring with at most `limit` candidates. The limit never changes what is born. */
  propose(limit: number, weights?: Float64Array): void {
    const { population } = this;
    const room = Math.min(
      limit,
      population.childRows.length,
      this.rule.room(),
      this.nextPhaseAt - population.evaluations,
    );
    this.search.propose(room | 0, weights);
    population.applyEdits();
  }

  /** Admits the candidates in order, up to the one that stops the run. */
  accept(): void {
    const { population, listener, rule } = this;
    const { to } = population.offspring;
    this.search.accept();
    // `propose` left room for every stop but the target, and an improvement ends an admission.
    for (let from = population.offspring.from; from < to && this.stopReason === undefined;) {
      const end = population.admit(listener.limit(from, to));
      listener.onBirths(from, end);
      this.stopReason = rule.reason();
      from = end;
    }
    if (population.waiting === 0 && !this.isHandingOver) this.search.closeStep?.();
    if (population.evaluations === this.nextPhaseAt) this.enterPhases();
    else if (this.isHandingOver && population.waiting === 0) this.configure();
    else if (this.isExhausted) this.stopReason ??= 'exhausted';
  }

  private get isExhausted(): boolean {
    return (
      this.search.isExhausted ??
      (this.population.archive?.isExhausted === true && !this.settings.noisy)
    );
  }

  private enterPhases(): void {
    while (this.phases[this.nextPhase]?.at === this.nextPhaseAt) {
      this.onPhase(this.nextPhase++);
    }
    this.configure();
  }

  /** Variation follows the present settings. Selection and the algorithm follow those with which the step began. */
  private configure(): void {
    const { population, phases, settings } = this;
    const stepStart = population.evaluations - population.waiting;
    const ofStep = settingsAt(phases, stepStart);
    const isStarting = stepStart < (this.options.start?.length ?? 0);
    const takeover = isStarting ? START : phases.indexOf(takeoverAt(phases, stepStart));
    // A search that has had no birth starts again, as it would after a recovery.
    if (takeover !== this.takeover || population.evaluations === this.searchAt) {
      this.search = this.createSearch(takeover, ofStep);
      this.searchAt = population.evaluations;
    }
    this.takeover = takeover;
    this.isHandingOver = takeoverAt(phases, population.evaluations) !== phases[takeover];
    this.search.configure(settings, ofStep);

    this.nextPhaseAt = phases[this.nextPhase]?.at ?? Infinity;
    this.rule = new StopRule(population, this.stop, settings);
    this.stopReason = this.rule.reason() ?? (this.isExhausted ? 'exhausted' : undefined);
  }

  private createSearch(takeover: number, settings: Settings): Search {
    const { population } = this;
    const { start = [], checkpoint } = this.options;
    if (takeover === START) return new StartPoints(population, start);
    const memory =
      checkpoint?.takeover === takeover ? structuredClone(checkpoint.memory) : undefined;
    const algorithm = algorithmOf(settings);
    if (isAsync(settings)) return new AsyncSearch(algorithm, population, settings, memory);
    return algorithm.create(population, settings, {
      at: Math.max(this.phases[takeover].at, start.length),
      checkpoint: memory,
    });
  }
}
