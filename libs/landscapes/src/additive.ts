import {
  type BitGenomes,
  type Evaluator,
  type Landscape,
  NOBODY,
  type Population,
} from '@isoline/core';

/** Follows the sums of one population's genomes, with whatever it needs to remember of each row. */
export interface Tally {
  sum(row: number): number;
  /** What the genomes' rewrites `from` … `to − 1`, which made `row` of `base`, add to the sum. This tally has seen `base`. */
  shift(row: number, base: number, from: number, to: number): number;
}

/**
 * A landscape whose fitness is a sum of integers, divided once by a constant. Neutrality is exact
 * equality, and on that grid a sum found by increments is the same to the bit as a whole one.
 */
export abstract class AdditiveLandscape implements Landscape<BitGenomes> {
  constructor(readonly divisor: number) {}

  abstract sum(genomes: BitGenomes, row: number): number;
  protected abstract tally(genomes: BitGenomes): Tally;

  evaluate(genomes: BitGenomes, row: number): number {
    return this.sum(genomes, row) / this.divisor;
  }

  incremental(population: Population<BitGenomes>): Evaluator {
    return incrementalEvaluator(population, this.tally(population.genomes), this.divisor);
  }
}

function incrementalEvaluator(
  population: Population<BitGenomes>,
  tally: Tally,
  divisor: number,
): Evaluator {
  const { brood, nursery, genomes } = population;
  const { fitness } = brood;
  const { bases, at } = genomes.rewrites;
  const sums = new Float64Array(genomes.rows);
  /** A row restored from a history is unknown, and its children are summed whole. */
  const isKnown = new Uint8Array(genomes.rows);
  return {
    evaluate() {
      for (let child = brood.from, to = brood.to; child < to; child++) {
        const row = nursery[child];
        const base = bases[child];
        if (base === NOBODY || !isKnown[base]) sums[row] = tally.sum(row);
        else sums[row] = sums[base] + tally.shift(row, base, at[child], at[child + 1]);
        isKnown[row] = 1;
        fitness[child] = sums[row] / divisor;
      }
    },
  };
}
