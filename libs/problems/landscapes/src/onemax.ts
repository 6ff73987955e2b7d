import { about } from '@isoline/core';
import { type BitGenomes, countOnes } from '@isoline/encodings';
import * as z from 'zod/mini';
import { AdditiveLandscape, type Tally } from './additive';
import type { Cases } from './cases';
import { defineFamily } from './family';
import { bitsAsCases, bitStringKeys } from './keys';
import { bitAt } from './stretches';

class OneMax extends AdditiveLandscape {
  readonly cases: Cases;

  constructor(loci: number) {
    super(1);
    this.cases = {
      count: loci,
      score: ({ words, width }, row, scores) =>
        scores.forEach((_, locus) => (scores[locus] = bitAt(words, row * width, locus))),
    };
  }
  sum(genomes: BitGenomes, row: number): number {
    return this.tally(genomes).sum(row);
  }

  protected tally(genomes: BitGenomes): Tally {
    return new OneMaxTally(genomes);
  }
}

class OneMaxTally implements Tally {
  constructor(private readonly genomes: BitGenomes) {}

  sum(row: number): number {
    const { words, width } = this.genomes;
    let ones = 0;
    for (let word = row * width; word < (row + 1) * width; word++) ones += countOnes(words[word]);
    return ones;
  }

  follow(sums: Float64Array): void {
    const { list, length } = this.genomes.rewrites;
    for (let at = 0; at < length; at += 4) {
      const before = list[at | 2];
      sums[list[at]] += countOnes(before ^ list[at | 3]) - countOnes(before);
    }
  }
}

export const onemax = defineFamily({
  schema: about(
    'The count of ones.',
    z.strictObject({ kind: z.literal('onemax'), ...bitStringKeys }),
  ),
  space: bitsAsCases,
  create: ({ n }) => new OneMax(n),
});
