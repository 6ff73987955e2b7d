import { about, type Conflict, optional, share, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { defineFamily } from '../family';
import { bitStringKeys, bitsAsCases } from '../keys';
import { NkLandscape } from './nk-landscape';

/** Contributions on [0, 1) are multiples of 2⁻³⁰. */
const GRID = 0x4000_0000;
const MAX_LINKS = 20_000_000;

const keys = {
  ...bitStringKeys,
  k: about('How many other loci each locus reads.', whole(0)),
  neighbours: optional('Which loci those are. Default: random.', z.enum(['random', 'adjacent'])),
};

function conflict({ n, k }: { n: number; k: number }): Conflict | undefined {
  if (k >= n) return { path: ['k'], complaint: `must be less than problem.n (${n}), and is ${k}.` };
  if (n * (k + 1) > MAX_LINKS) {
    return {
      path: ['k'],
      complaint: `is too large: n × (k + 1) is ${n * (k + 1)}, and the limit is ${MAX_LINKS}.`,
    };
  }
  return undefined;
}

export const nk = defineFamily({
  schema: about(
    "Kauffman's NK: the mean of n contributions, each uniform on [0, 1) and set by k + 1 loci.",
    z.strictObject({ kind: z.literal('nk'), ...keys }),
  ),
  conflict,
  space: bitsAsCases,
  create: (problem, seed) =>
    new NkLandscape(problem, seed, { levels: GRID, unit: GRID, zeroShare: 0 }),
});

export const nkp = defineFamily({
  schema: about(
    "Barnett's NKp: NK in which a contribution is 0 with probability p.",
    z.strictObject({
      kind: z.literal('nkp'),
      ...keys,
      p: about('The chance that a contribution is 0.', share()),
    }),
  ),
  conflict,
  space: bitsAsCases,
  create: (problem, seed) =>
    new NkLandscape(problem, seed, { levels: GRID, unit: GRID, zeroShare: problem.p }),
});

export const nkq = defineFamily({
  schema: about(
    "Newman and Engelhardt's NKq: NK with contributions on q levels from 0 to 1.",
    z.strictObject({
      kind: z.literal('nkq'),
      ...keys,
      q: about('The number of levels.', whole(2, 1_000_000)),
    }),
  ),
  conflict,
  space: bitsAsCases,
  create: (problem, seed) =>
    new NkLandscape(problem, seed, { levels: problem.q, unit: problem.q - 1, zeroShare: 0 }),
});
