import {
  Closes,
  NOBODY,
  Random,
  RandomStream,
  type SearchView,
  type StrategyChoice,
  type Variation,
} from '@isoline/core';
import type { Search } from '../algorithm';
import type { Settings } from '../settings';
import { MatingPlanner } from './mating-planner';

/** Past this many edits a proposal ends early, so that heavy mutation of long genomes stays in bounded memory. */
const MAX_EDITS = 1 << 18;

/** Selection plans a whole step at its start. Variation then makes its children one by one. */
export class GeneticAlgorithm implements Search {
  private settings: Settings;
  private planner: MatingPlanner;
  private variation: Variation;
  private random: Random;
  /** How many children the present step has, or 0 until it is planned. */
  private children = 0;

  constructor(
    private readonly population: SearchView,
    settings: Settings,
  ) {
    this.settings = settings;
    this.planner = new MatingPlanner(population, settings);
    this.variation = this.variationOf(settings);
    this.random = new Random(settings.seed, RandomStream.Variation);
  }

  configure(settings: Settings, ofStep: Settings): void {
    this.settings = settings;
    this.variation = this.variationOf(settings);
    this.random = new Random(settings.seed, RandomStream.Variation);
    if (this.planner.settings !== ofStep) this.select(ofStep);
  }

  awaitedStrategy(): StrategyChoice | undefined {
    const isDue = this.children === 0 && this.population.isFounded;
    return isDue ? this.planner.settings.selection : undefined;
  }

  propose(limit: number, weights: Float64Array | undefined): void {
    const { population, planner, variation, random } = this;
    const { offspring, rows, waiting, isFounded } = population;
    if (this.children === 0)
      this.children = weights ? planner.planStep(weights) : planner.planFounders();

    const { mothers, fathers } = planner;
    const { edits } = offspring;
    const first = population.evaluations - waiting + 1;
    const wanted = Math.min(this.children - waiting, limit);
    const end = waiting + (variation.reserve ? variation.reserve(wanted) : wanted);
    offspring.open(waiting);
    for (let child = waiting; child < end && edits.length < MAX_EDITS; child++) {
      random.seek(first + child);
      if (isFounded) {
        const crossed = variation.breed(random, edits, rows[mothers[child]], rows[fathers[child]]);
        offspring.add(mothers[child], crossed ? fathers[child] : NOBODY);
      } else {
        variation.createFounder(random, edits);
        offspring.add(NOBODY, NOBODY);
      }
    }
  }

  accept(): void {
    const { from, to, closes } = this.population.offspring;
    for (let child = from; child < to; child++) closes[child] = Closes.Nothing;
    if (to < this.children) return;
    closes[to - 1] = this.planner.endsGeneration ? Closes.Generation : Closes.Step;
    this.children = 0;
    if (this.planner.settings !== this.settings) this.select(this.settings);
  }

  private variationOf(settings: Settings): Variation {
    const { genomes, archive } = this.population;
    return genomes.variation(settings, settings.noisy ? undefined : archive);
  }

  private select(settings: Settings): void {
    this.planner = new MatingPlanner(this.population, settings);
    this.children = 0;
  }
}
