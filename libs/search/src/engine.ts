import type { Population, Witness } from '@isoline/core';
import { GeneticAlgorithm } from './ga/genetic-algorithm';
import type { Search } from './search';
import { type Phase, type Settings, settingsAt } from './settings';
import { type Stop, type StopReason, StopRule } from './stop';

/** Rises whenever the same spec and seed would give other births. */
export const ENGINE_VERSION = 1;

export interface Course {
  readonly phases: readonly Phase[];
  readonly stop: Stop;
}

/**
 * Takes a population forward, with no I/O, clock or transport. A driver repeats: get the weights
 * of `awaitedStrategy`, if any; `propose`; write the candidates' fitness into the brood; `accept`.
 */
export class Engine {
  stopReason: StopReason | undefined;
  /** Rises with each change of course. An answer to what was asked before it is void. */
  course = 0;
  private readonly search: Search;
  private phases: readonly Phase[] = [];
  private nextPhase = 0;
  private nextPhaseAt = Infinity;
  private stop: StopRule;

  constructor(
    readonly population: Population,
    course: Course,
    private readonly witness: Witness,
    private readonly onPhase: (phase: number) => void = () => undefined,
  ) {
    this.search = new GeneticAlgorithm(population, course.phases[0].settings);
    this.stop = new StopRule(population, course.stop);
    this.follow(course);
  }

  /** The settings that vary the next birth. */
  get settings(): Settings {
    return this.phases[this.nextPhase - 1].settings;
  }

  /** Changes course from the next birth on. Candidates that were proposed and not accepted are void. */
  follow({ phases, stop }: Course): void {
    const { population } = this;
    this.course++;
    this.phases = phases;
    this.nextPhase = phases.findLastIndex((phase) => phase.at <= population.evaluations) + 1;
    this.stop = new StopRule(population, stop);
    this.stopReason = this.stop.reason();
    this.configure();
  }

  awaitedStrategy(): string | undefined {
    return this.search.awaitedStrategy();
  }

  /** Fills the brood with at most `limit` candidates. The limit never changes what is born. */
  propose(limit: number, weights?: Float64Array): void {
    const { population } = this;
    const room = Math.min(
      limit,
      population.size,
      this.stop.room(),
      this.nextPhaseAt - population.evaluations,
    );
    this.search.propose(room | 0, weights);
    population.conceive();
  }

  /** Admits the candidates in order, up to the one that stops the run. */
  accept(): void {
    const { population, witness, stop } = this;
    const { to } = population.brood;
    this.search.accept();
    // `propose` left room for every stop but the target, and an improvement ends an admission.
    for (let from = population.brood.from; from < to && this.stopReason === undefined;) {
      const end = population.admit(witness.reach(from, to));
      witness.born(from, end);
      this.stopReason = stop.reason();
      from = end;
    }
    if (population.evaluations === this.nextPhaseAt) this.enterPhases();
  }

  private enterPhases(): void {
    while (this.phases[this.nextPhase]?.at === this.nextPhaseAt) {
      this.onPhase(this.nextPhase++);
    }
    this.configure();
  }

  private configure(): void {
    const { evaluations, waiting } = this.population;
    this.nextPhaseAt = this.phases[this.nextPhase]?.at ?? Infinity;
    this.search.configure(this.settings, settingsAt(this.phases, evaluations - waiting));
  }
}
