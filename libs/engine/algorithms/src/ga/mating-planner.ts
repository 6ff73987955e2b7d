import { type AwaitedStrategy, Random, RandomStream, type Sampler } from '@isoline/core';
import { createSampler, SelectionPool } from '@isoline/selection';
import type { Settings } from '../settings';
import { ascending, type MatingView, type Replacer, replacers } from './replacement';

/** Plans a step: each child's parents, and the place that it will take in the offspring's column. */
export interface Planner {
  readonly settings: Settings;
  readonly mothers: Int32Array;
  readonly fathers: Int32Array;
  /** Of the step that was planned last, or of the founders. */
  readonly endsGeneration: boolean;
  awaitedStrategy(): AwaitedStrategy;
  /**
   * Returns how many children the step has, or 0 if it awaits further weights.
   * @param position How many births come before the step's first.
   * @param born How many of those belong to the present generation.
   */
  planStep(weights: Float64Array, position: number, born: number): number;
  /** The generation's last children have their fitness, and are about to be born. */
  closeGeneration?(settings: Settings): void;
}

/** Plans a step of one population, under one scheme. */
export class MatingPlanner implements Planner {
  readonly mothers: Int32Array;
  /** A father is drawn for every child, so that the crossover rate shifts no draw of selection. */
  readonly fathers: Int32Array;
  endsGeneration = true;

  private readonly random: Random;
  private readonly pool: SelectionPool;
  private readonly sampler: Sampler;
  private readonly replacer: Replacer;

  private readonly order: Int32Array;

  constructor(
    private readonly population: MatingView,
    readonly settings: Settings,
  ) {
    this.mothers = new Int32Array(population.size);
    this.fathers = new Int32Array(population.size);
    this.order = new Int32Array(population.size);
    this.random = new Random(settings.seed, RandomStream.Selection);
    this.pool = new SelectionPool(population);
    this.sampler = createSampler(this.pool, settings.selection);
    this.replacer = replacers[settings.replacement](population, this.pool);
  }

  awaitedStrategy(): AwaitedStrategy {
    return this.settings.selection;
  }

  planStep(weights: Float64Array, position: number, born: number): number {
    const { settings } = this;
    this.random.seek(position);
    this.pool.open(weights, settings.selection.threshold);
    this.endsGeneration = true;
    switch (settings.scheme) {
      case 'steady-state':
        return this.steadyState(born);
      case 'generational':
        return this.generational();
      case 'paired':
        return this.paired();
    }
  }

  /** A batch of children, by default one. A generation is as many births as there are members. */
  private steadyState(born: number): number {
    const left = (this.population.size - born) | 0;
    const children = Math.min(this.settings.batch, left);
    this.endsGeneration = children === left;
    this.drawParents(children);
    this.replacer(this.random, children);
    return children;
  }

  /** Children replace everyone but the elites. */
  private generational(): number {
    const { size, merit, bornAt, offspring } = this.population;
    const { elites } = this.settings;
    const places = offspring.places.subarray(0, size);
    countUp(places);
    // The elites go last, out of the children's reach. Among equals the younger stays, so that they drift.
    if (elites > 0) places.sort(ascending(merit, bornAt));
    this.drawParents(size - elites);
    return size - elites;
  }

  /** Everyone meets one rival. Each winner stays, and its child by a random winner replaces the loser. */
  private paired(): number {
    const { order, mothers, fathers, random } = this;
    const { size, offspring } = this.population;
    const pairs = size >> 1;
    countUp(order);
    random.shuffle(order, size);
    for (let pair = 0; pair < pairs; pair++) {
      const one = order[2 * pair];
      const other = order[2 * pair + 1];
      mothers[pair] = this.pool.winner(one, other);
      offspring.places[pair] = one + other - mothers[pair];
    }
    for (let pair = 0; pair < pairs; pair++) fathers[pair] = mothers[random.below(pairs)];
    return pairs;
  }

  private drawParents(children: number): void {
    this.sampler.prepare();
    this.sampler.draw(this.random, this.mothers, children);
    this.sampler.draw(this.random, this.fathers, children);
  }
}

function countUp(items: Int32Array): void {
  for (let index = 0; index < items.length; index++) items[index] = index;
}
