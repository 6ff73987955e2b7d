import { Closes, NOBODY, type Population, Purpose, Random, type Variation } from '@isoline/core';
import type { Search } from '../search';
import type { Settings } from '../settings';
import { Matchmaker } from './matchmaker';

/** Past this many edits a proposal ends early, so that heavy mutation of long genomes stays in bounded memory. */
const MOST_EDITS = 1 << 18;

/** Selection plans a whole step at its start. Variation then makes its children one by one. */
export class GeneticAlgorithm implements Search {
  private settings: Settings;
  private matchmaker: Matchmaker;
  private variation: Variation;
  private random: Random;
  /** How many children the present step has, or 0 until it is planned. */
  private children = 0;

  constructor(
    private readonly population: Population,
    settings: Settings,
  ) {
    this.settings = settings;
    this.matchmaker = new Matchmaker(population, settings);
    this.variation = population.genomes.variation(settings);
    this.random = new Random(settings.seed, Purpose.Variation);
  }

  configure(settings: Settings, ofStep: Settings): void {
    this.settings = settings;
    this.variation = this.population.genomes.variation(settings);
    this.random = new Random(settings.seed, Purpose.Variation);
    if (this.matchmaker.settings !== ofStep) this.select(ofStep);
  }

  awaitedStrategy(): string | undefined {
    const isDue = this.children === 0 && this.population.isFounded;
    return isDue ? this.matchmaker.settings.selection.strategy : undefined;
  }

  propose(limit: number, weights: Float64Array | undefined): void {
    const { population, matchmaker, variation, random } = this;
    const { brood, rows, waiting, isFounded } = population;
    if (this.children === 0)
      this.children = weights ? matchmaker.match(weights) : matchmaker.found();

    const { mothers, fathers } = matchmaker;
    const { edits } = brood;
    const first = population.evaluations - waiting + 1;
    const end = Math.min(this.children, waiting + limit);
    brood.open(waiting);
    for (let child = waiting; child < end && edits.length < MOST_EDITS; child++) {
      random.seek(first + child);
      if (isFounded) {
        const crossed = variation.breed(random, edits, rows[mothers[child]], rows[fathers[child]]);
        brood.add(mothers[child], crossed ? fathers[child] : NOBODY);
      } else {
        variation.found(random, edits);
        brood.add(NOBODY, NOBODY);
      }
    }
  }

  accept(): void {
    const { from, to, closes } = this.population.brood;
    for (let child = from; child < to; child++) closes[child] = Closes.Nothing;
    if (to < this.children) return;
    closes[to - 1] = this.matchmaker.endsGeneration ? Closes.Generation : Closes.Step;
    this.children = 0;
    if (this.matchmaker.settings !== this.settings) this.select(this.settings);
  }

  private select(settings: Settings): void {
    this.matchmaker = new Matchmaker(this.population, settings);
    this.children = 0;
  }
}
