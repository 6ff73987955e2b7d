import {
  Closes,
  emptyPlacesIn,
  NOBODY,
  Random,
  RandomStream,
  type SearchView,
  type Variation,
} from '@isoline/core';
import type { Search } from '../algorithm';
import { MAX_EDITS, variationOf } from '../ga/variation';
import type { Settings } from '../settings';
import { Survival } from './survival';
import { tournament } from './tournament';

/** A step is a generation. Its children are born without places, and the survivors move in as it closes. */
export class Nsga2 implements Search {
  private variation!: Variation;
  private random!: Random;
  private readonly survival: Survival;
  /** For the founders. */
  private readonly emptyPlaces: readonly number[];

  constructor(
    private readonly population: SearchView,
    settings: Settings,
  ) {
    this.emptyPlaces = emptyPlacesIn(population);
    this.survival = new Survival(population, population.size);
    this.configure(settings);
  }

  configure(settings: Settings): void {
    this.variation = variationOf(this.population, settings);
    this.random = new Random(settings.seed, RandomStream.Variation);
  }

  awaitedStrategy(): undefined {
    return undefined;
  }

  propose(limit: number): void {
    const { population, variation, random } = this;
    const { offspring, rows, waiting, isFounded, stepStart } = population;
    const { edits } = offspring;
    const wanted = Math.min(this.children - waiting, limit);
    const end = waiting + (variation.reserve ? variation.reserve(wanted) : wanted);
    offspring.open(waiting);
    for (let child = waiting; child < end && edits.length < MAX_EDITS; child++) {
      random.seek(stepStart + child + 1);
      if (isFounded) {
        const mother = tournament(population, random);
        const father = tournament(population, random);
        const crossed = variation.breed(random, edits, rows[mother], rows[father]);
        offspring.add(mother, crossed ? father : NOBODY);
      } else {
        variation.createFounder(random, edits);
        offspring.add(NOBODY, NOBODY);
      }
    }
  }

  accept(): void {
    const { offspring, isFounded } = this.population;
    const { from, to, places, closes, moves } = offspring;
    for (let child = from; child < to; child++) {
      places[child] = isFounded ? NOBODY : this.emptyPlaces[child];
      closes[child] = Closes.Nothing;
    }
    if (to < this.children) return;
    closes[to - 1] = Closes.Generation;
    if (isFounded)
      this.survival.placesOfOffspring().forEach((place, child) => {
        if (place !== NOBODY) moves.placeChild(child, place);
      });
  }

  private get children(): number {
    return this.population.isFounded ? this.population.size : this.emptyPlaces.length;
  }
}
