import {
  type BitGenomes,
  Closes,
  type Edits,
  NOBODY,
  type Population,
  Purpose,
  Random,
  Shape,
} from '@isoline/core';
import type { Search } from '../search';
import type { Settings } from '../settings';

/** A search with one individual, which lives in one place. It takes a larger population over at its best member. */
export abstract class Walker implements Search {
  protected readonly genomes: BitGenomes;
  protected readonly home: number;
  protected settings: Settings;
  protected random: Random;

  constructor(
    protected readonly population: Population,
    settings: Settings,
  ) {
    const { merit, bornAt, rows } = population;
    const isAbove = (one: number, other: number): boolean =>
      (merit[one] - merit[other] || bornAt[one] - bornAt[other]) > 0;
    this.genomes = population.genomes as BitGenomes;
    this.home = rows.reduce((best, _, member) => (isAbove(member, best) ? member : best), 0);
    this.settings = settings;
    this.random = new Random(settings.seed, Purpose.Variation);
  }

  /** How many children the present step has. */
  protected abstract children(): number;
  /** Pushes the loci in which a child of the step differs from the individual, ascending. */
  protected abstract flip(child: number, edits: Edits): void;
  /** The least merit with which a child of the step takes the individual's place. */
  protected abstract bar(): number;
  /** The brood has the fitness of all the step's children. */
  protected learn?(): void;

  configure(settings: Settings, _ofStep: Settings): void {
    this.settings = settings;
    this.random = new Random(settings.seed, Purpose.Variation);
  }

  awaitedStrategy(): undefined {
    return undefined;
  }

  propose(limit: number): void {
    const { population, random, home } = this;
    const { brood, waiting, evaluations, isFounded } = population;
    const end = Math.min(isFounded ? this.children() : population.size, waiting + limit);
    brood.open(waiting);
    for (let child = waiting; child < end; child++) {
      if (isFounded) {
        brood.edits.push(Shape.Clone);
        this.flip(child, brood.edits);
      } else
        this.genomes
          .variation(this.settings)
          .found(random.seek(evaluations - waiting + child + 1), brood.edits);
      brood.add(isFounded ? home : NOBODY, NOBODY);
    }
  }

  /** Of a step's children, the last of the best stays, if it clears the bar. */
  accept(): void {
    const { brood, sign, size, evaluations, generationAt, isFounded } = this.population;
    const { from, to, fitness, places, closes } = brood;
    let bar = isFounded ? this.bar() : 0;
    for (let child = 0; child < to; child++) {
      const merit = sign * fitness[child];
      places[child] = !isFounded ? child : merit >= bar ? this.home : NOBODY;
      closes[child] = Closes.Nothing;
      bar = Math.max(bar, merit);
    }
    if (to < (isFounded ? this.children() : size)) return;
    closes[to - 1] =
      evaluations + to - from - generationAt >= size ? Closes.Generation : Closes.Step;
    if (isFounded) this.learn?.();
  }
}
