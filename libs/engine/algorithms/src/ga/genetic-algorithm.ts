import {
  type AwaitedStrategy,
  Closes,
  emptyPlacesIn,
  NOBODY,
  Random,
  RandomStream,
  type SearchView,
  type Variation,
} from '@isoline/core';
import type { Search } from '../algorithm';
import type { Settings } from '../settings';
import { IslandPlanner } from './island-planner';
import { MatingPlanner, type Planner } from './mating-planner';
import { MAX_EDITS, variationOf } from './variation';

/** Selection plans a whole step at its start. Variation then makes its children one by one. */
export class GeneticAlgorithm implements Search {
  private settings: Settings;
  private planner: Planner;
  private variation: Variation;
  private random: Random;
  /** How many children the present step has, or 0 until it is planned. */
  private children = 0;

  constructor(
    private readonly population: SearchView,
    settings: Settings,
  ) {
    this.settings = settings;
    this.planner = this.plannerOf(settings);
    this.variation = variationOf(this.population, settings);
    this.random = new Random(settings.seed, RandomStream.Variation);
  }

  configure(settings: Settings, ofStep: Settings): void {
    this.settings = settings;
    this.variation = variationOf(this.population, settings);
    this.random = new Random(settings.seed, RandomStream.Variation);
    if (this.planner.settings !== ofStep) this.select(ofStep);
  }

  awaitedStrategy(): AwaitedStrategy | undefined {
    const isDue = this.children === 0 && this.population.isFounded;
    return isDue ? this.planner.awaitedStrategy() : undefined;
  }

  propose(limit: number, weights: Float64Array | undefined): void {
    const { population, planner, variation, random } = this;
    const { offspring, rows, waiting, isFounded } = population;
    const start = population.evaluations - waiting;
    offspring.open(waiting);
    if (this.children === 0) {
      this.children = weights
        ? planner.planStep(weights, start, start - population.generationAt)
        : this.planFounders();
      if (this.children === 0) return;
    }

    const { mothers, fathers } = planner;
    const { edits } = offspring;

    const wanted = Math.min(this.children - waiting, limit);
    const end = waiting + (variation.reserve ? variation.reserve(wanted) : wanted);
    for (let child = waiting; child < end && edits.length < MAX_EDITS; child++) {
      random.seek(start + child + 1);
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
    if (this.planner.endsGeneration) {
      closes[to - 1] = Closes.Generation;
      this.planner.closeGeneration?.(this.settings);
    } else closes[to - 1] = Closes.Step;
    this.children = 0;
    if (this.planner.settings !== this.settings) this.select(this.settings);
  }

  /** Plans a founder for each place that is still empty, and returns how many. */
  private planFounders(): number {
    const places = emptyPlacesIn(this.population);
    this.population.offspring.places.set(places);
    return places.length;
  }

  private plannerOf(settings: Settings): Planner {
    return new (settings.islands ? IslandPlanner : MatingPlanner)(this.population, settings);
  }

  private select(settings: Settings): void {
    this.planner = this.plannerOf(settings);
    this.children = 0;
  }
}
