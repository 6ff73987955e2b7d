import {
  algorithmOf,
  AsyncSearch,
  isAsync,
  type Search,
  type Settings,
  StartPoints,
} from '@isoline/algorithms';
import type { AwaitedStrategy, BirthListener, Point, Population } from '@isoline/core';
import { type Stop, type StopReason, StopRule } from './stop';
import { type Phases, Timeline } from './timeline';

/** Rises whenever the loop, an encoding, a strategy or a landscape would give other births. Each algorithm has a version of its own. */
export const ENGINE_VERSION = 1;

export interface Schedule extends Phases {
  readonly stop: Stop;
}

/** What a search remembers, so that recovery need not take it through its births again. It can be thrown away. */
export interface Checkpoint {
  /** How many changes came before the one with which the search took over. */
  readonly takeover: number;
  readonly memory: unknown;
}

export interface EngineOptions {
  /** These are born before any algorithm takes over. */
  readonly start?: readonly Point[];
  /** Taken when the population was as it is now. */
  readonly checkpoint?: Checkpoint;
  /** Has followed the population so far. One whose rules have fired needs it. */
  readonly timeline?: Timeline;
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
  readonly timeline: Timeline;
  private search!: Search;
  private takeover = -1;
  /** How many evaluations had been made when the search was created. */
  private searchAt = -1;
  /** Another algorithm takes over when this step closes. */
  private isHandingOver = false;

  private nextPhaseAt = Infinity;
  private stop: Stop = {};
  private rule!: StopRule;

  constructor(
    readonly population: Population,
    schedule: Schedule,
    private readonly listener: BirthListener,
    private readonly options: EngineOptions = {},
  ) {
    this.timeline = options.timeline ?? new Timeline(population, schedule);
    this.setSchedule(schedule);
  }

  /** The count of evaluations after which a birth may cost much more than now: at the next phase, or once the population is founded. */
  get nextChangeAt(): number {
    const { isFounded, evaluations, size } = this.population;
    return Math.min(this.nextPhaseAt, isFounded ? Infinity : Math.max(size, evaluations + 1));
  }

  /** The settings that vary the next birth. */
  get settings(): Settings {
    return this.timeline.present.settings;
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
  setSchedule(schedule: Schedule): void {
    this.scheduleVersion++;
    this.timeline.reschedule(schedule);
    this.stop = schedule.stop;
    this.configure();
  }

  awaitedStrategy(): AwaitedStrategy | undefined {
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

  /**
   * Fills the offspring with at most `limit` candidates. The limit never changes what is born.
   * Returns false where there are none yet, since the step awaits another island's weights.
   */
  propose(limit: number, weights?: Float64Array): boolean {
    const { population } = this;
    const room = Math.min(
      limit,
      population.childRows.length,
      this.rule.room(),
      this.nextPhaseAt - population.evaluations,
    );
    this.search.propose(room | 0, weights);
    if (population.offspring.to === population.offspring.from) return false;
    population.applyEdits();
    return true;
  }

  /** Admits the candidates in order, up to the one that stops the run. */
  accept(): void {
    const { population, listener, rule, timeline } = this;
    const { present } = timeline;
    const { to } = population.offspring;
    this.search.accept();
    // `propose` left room for every stop but the target, and an improvement ends an admission.
    for (let from = population.offspring.from; from < to && this.stopReason === undefined;) {
      const end = population.admit(listener.limit(from, to));
      if (present.settings.rules) timeline.applyRules(population, end, listener);
      listener.onBirths(from, end);
      this.stopReason = rule.reason();
      from = end;
    }
    if (population.waiting === 0 && !this.isHandingOver) this.search.closeStep?.();
    if (population.evaluations === this.nextPhaseAt) timeline.enterPhases();
    if (timeline.present !== present || (this.isHandingOver && population.waiting === 0))
      this.configure();
    else if (this.isExhausted) this.stopReason ??= 'exhausted';
  }

  private get isExhausted(): boolean {
    return (
      this.search.isExhausted ??
      (this.population.archive?.isExhausted === true && !this.settings.noisy)
    );
  }

  /** Variation follows the present settings. Selection and the algorithm follow those with which the step began. */
  private configure(): void {
    const { population, settings } = this;
    const { present, ofStep, nextPhaseAt } = this.timeline;
    const stepStart = population.evaluations - population.waiting;

    const isStarting = stepStart < (this.options.start?.length ?? 0);
    const takeover = isStarting ? START : ofStep.takeover.number;
    // A search that has had no birth starts again, as it would after a recovery.
    if (takeover !== this.takeover || population.evaluations === this.searchAt) {
      this.search = this.createSearch(takeover, ofStep.settings);
      this.searchAt = population.evaluations;
    }
    this.takeover = takeover;
    this.isHandingOver = present.takeover.number !== takeover;
    this.search.configure(settings, ofStep.settings);

    this.nextPhaseAt = nextPhaseAt;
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
      at: Math.max(this.timeline.ofStep.takeover.at, start.length),
      checkpoint: memory,
    });
  }
}
