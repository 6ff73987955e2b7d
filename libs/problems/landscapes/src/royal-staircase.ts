import { about } from '@isoline/core';
import type { BitGenomes } from '@isoline/encodings';
import * as z from 'zod/mini';
import { blockKeys, blockConflict, blockSpace } from './blocks';
import type { Cases } from './cases';
import { defineFamily } from './family';
import { countLeadingOnes } from './leading-ones';

export const royalStaircase = defineFamily({
  schema: about(
    'The count of leading blocks that are all ones.',
    z.strictObject({ kind: z.literal('royal-staircase'), ...blockKeys }),
  ),
  conflict: blockConflict,
  space: blockSpace,
  create({ blocks, size }) {
    const evaluate = (genomes: BitGenomes, row: number): number =>
      Math.floor(countLeadingOnes(genomes, row) / size);
    // A block counts only after those before it, so each case is a step of the staircase.
    const cases: Cases = {
      count: blocks,
      score: (genomes, row, scores) => scores.fill(0).fill(1, 0, evaluate(genomes, row)),
    };
    return { evaluate, cases };
  },
});
