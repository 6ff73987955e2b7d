import { about, cosTurns, exp, type Landscape, optional, whole } from '@isoline/core';
import type { VectorGenomes } from '@isoline/encodings';
import * as z from 'zod/mini';
import { defineFamily } from '../family';
import { seedKey } from '../keys';
import { nativeSpace } from '../variables/native';
import { MAX_VARIABLES } from '../variables/schema';
import { conflictOfReference, minimized, referenceKey, withObjectives } from './declaration';

/** Zitzler, Deb and Thiele (2000): f1 of the first variable, g of the others, and f2 = g·h(f1/g, f1). */
interface Zdt {
  readonly usualSize: number;
  readonly f1?: (first: number) => number;
  /** What each of the other variables adds to `g`. */
  readonly term?: (x: number) => number;
  readonly g: (sum: number, count: number) => number;
  readonly h: (ratio: number, f1: number) => number;
}

const sinTurns = (turns: number): number => cosTurns(turns - 0.25);
const linear = (sum: number, count: number): number => 1 + (9 * sum) / count;
const convex = (ratio: number): number => 1 - Math.sqrt(ratio);
const concave = (ratio: number): number => 1 - ratio * ratio;

const FUNCTIONS: Readonly<Record<number, Zdt>> = {
  1: { usualSize: 30, g: linear, h: convex },
  2: { usualSize: 30, g: linear, h: concave },
  3: { usualSize: 30, g: linear, h: (ratio, f1) => convex(ratio) - ratio * sinTurns(5 * f1) },
  4: {
    usualSize: 10,
    term: (x) => x * x - 10 * cosTurns(2 * x),
    g: (sum, count) => 1 + 10 * count + sum,
    h: convex,
  },
  6: {
    usualSize: 10,
    f1(first) {
      const cube = sinTurns(3 * first) * sinTurns(3 * first) * sinTurns(3 * first);
      return 1 - exp(-4 * first) * cube * cube;
    },
    g: (sum, count) => 1 + 9 * Math.sqrt(Math.sqrt(sum / count)),
    h: concave,
  },
};

const landscapeOf = ({ f1, term, g, h }: Zdt, n: number): Landscape<VectorGenomes> => ({
  evaluate: () => 0,
  measure({ values }, row, objectives, at) {
    const start = row * n;
    let sum = 0;
    for (let i = start + 1; i < start + n; i++) sum += term ? term(values[i]) : values[i];
    const first = (objectives[at] = f1 ? f1(values[start]) : values[start]);
    const distance = g(sum, n - 1);
    objectives[at + 1] = distance * h(first / distance, first);
  },
});

const UNIT = { type: 'real', min: 0, max: 1 } as const;

export const zdt = defineFamily({
  schema: about(
    "Zitzler, Deb and Thiele's problems with two objectives, f1 and f2, both minimised, for a list x of reals.",
    z.strictObject({
      kind: z.literal('zdt'),
      function: about(
        'Which of them. The fifth, on bits, is left out.',
        z.literal([1, 2, 3, 4, 6]),
      ),
      n: optional(
        'The number of variables. Default: 30, and 10 for functions 4 and 6.',
        whole(2, MAX_VARIABLES),
      ),
      ...referenceKey,
      ...seedKey,
    }),
  ),
  conflict: ({ reference }) => conflictOfReference(reference, 2),
  space: ({ function: which, n = FUNCTIONS[which].usualSize, reference = [1.1, 1.1] }) => ({
    ...nativeSpace(
      which === 4
        ? { x1: UNIT, x: { type: 'real', min: -5, max: 5, size: n - 1 } }
        : { x: { ...UNIT, size: n } },
    ),
    ...withObjectives(minimized(2), reference),
  }),
  create: ({ function: which, n = FUNCTIONS[which].usualSize }) => landscapeOf(FUNCTIONS[which], n),
});
