import { about, type Conflict, whole } from '@isoline/core';
import type { Cases } from './cases';
import { effortOfScan } from './effort';
import type { Space } from './family';
import { MAX_LOCI, maximizedBits, seedKey } from './keys';
import { LocalLandscape } from './local';
import { bitAt, onesIn } from './stretches';

// What the families share whose genome is a row of equal blocks, each worth at most 1.

export interface Blocks {
  readonly blocks: number;
  readonly size: number;
}

export const blockKeys = {
  blocks: about('The number of blocks.', whole(1, MAX_LOCI)),
  size: about('The number of bits in a block.', whole(1, MAX_LOCI)),
  ...seedKey,
};

export function blockConflict({ blocks, size }: Blocks): Conflict | undefined {
  if (blocks * size <= MAX_LOCI) return undefined;
  return {
    path: ['blocks'],
    complaint: `is too large: blocks × size is ${blocks * size}, and the limit is ${MAX_LOCI}.`,
  };
}

export const blockSpace = ({ blocks, size }: Blocks): Space => ({
  ...maximizedBits({ n: blocks * size }),
  optimum: blocks,
  cases: blocks,
});

/** Each block scores by its count of ones, a whole number that is then divided by `divisor`. */
export class BlockLandscape extends LocalLandscape {
  private readonly loci: number;
  private readonly size: number;
  private readonly scores: Int32Array;

  constructor({ blocks, size }: Blocks, score: (ones: number) => number, divisor = 1) {
    super({ effort: blocks * effortOfScan(size), flipEffort: 2 * effortOfScan(size), divisor });
    this.loci = blocks * size;
    this.size = size;
    this.scores = new Int32Array(size + 1).map((_, ones) => score(ones));
  }

  get cases(): Cases {
    const { loci, size, scores, divisor } = this;
    return {
      count: loci / size,
      score: ({ words, width }, row, own) =>
        own.forEach(
          (_, block) =>
            (own[block] = scores[onesIn(words, row * width, block * size, size)] / divisor),
        ),
    };
  }

  total(words: Int32Array, start: number): number {
    const { loci, size, scores } = this;
    let sum = 0;
    for (let from = 0; from < loci; from += size) sum += scores[onesIn(words, start, from, size)];
    return sum;
  }

  gain(words: Int32Array, start: number, locus: number): number {
    const { size, scores } = this;
    const ones = onesIn(words, start, locus - (locus % size), size);
    return scores[ones + 1 - 2 * bitAt(words, start, locus)] - scores[ones];
  }
}
