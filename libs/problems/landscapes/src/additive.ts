import { type Evaluator, type Landscape, NOBODY, type Population } from '@isoline/core';
import type { BitGenomes } from '@isoline/encodings';

/** Follows the sums of one population's genomes, with whatever it needs to remember of each row. */
export interface Tally {
  sum(row: number): number;
  /** The row starts as a copy of `base`, which this tally has seen. */
  inherit?(row: number, base: number): void;
  /** Adds to each row's sum what the genomes' rewrites of it gain. */
  follow(sums: Float64Array): void;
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
  const { offspring, rows, childRows, genomes } = population;
  const { fitness } = offspring;
  const { bases } = genomes.rewrites;
  const sums = new Float64Array(genomes.rows);
  /** A row restored from a history or copied by a move is unknown, and its children are summed whole. */
  const isKnown = new Uint8Array(genomes.rows);
  const isInherited = (child: number): boolean =>
    bases[child] !== NOBODY && isKnown[bases[child]] === 1;
  population.copyListeners.push((_, place) => (isKnown[rows[place]] = 0));
  return {
    // In three passes over all candidates, since a loop for each would be mispredicted each time.
    evaluate() {
      const { from, to } = offspring;
      for (let child = from; child < to; child++) {
        if (!isInherited(child)) continue;
        sums[childRows[child]] = sums[bases[child]];
        tally.inherit?.(childRows[child], bases[child]);
      }
      tally.follow(sums);
      for (let child = from; child < to; child++) {
        const row = childRows[child];
        if (!isInherited(child)) sums[row] = tally.sum(row);
        isKnown[row] = 1;
        fitness[child] = sums[row] / divisor;
      }
    },
  };
}
