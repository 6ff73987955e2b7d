import {
  about,
  cosTurns,
  exp,
  type Landscape,
  log,
  MAX_OBJECTIVES,
  optional,
  whole,
} from '@isoline/core';
import type { VectorGenomes } from '@isoline/encodings';
import * as z from 'zod/mini';
import { defineFamily } from '../family';
import { seedKey } from '../keys';
import { nativeSpace } from '../variables/native';
import { MAX_VARIABLES } from '../variables/schema';
import { conflictOfReference, minimized, referenceKey, withObjectives } from './declaration';

/** Writes m objectives, given the first m − 1 variables and g. */
type Surface = (position: Float64Array, g: number, objectives: Float64Array, at: number) => void;

/** Deb, Thiele, Laumanns and Zitzler (2005): m − 1 variables place a point on the front, and g of the others lifts it off. */
interface Dtlz {
  /** The usual count of those others. */
  readonly k: number;
  /** g is the sum of this over them, unless it is given. */
  readonly term: (x: number) => number;
  readonly g?: (sum: number, k: number) => number;
  readonly surface: Surface;
}

const power = (x: number, exponent: number): number => (x === 0 ? 0 : exp(exponent * log(x)));
const bowl = (x: number): number => (x - 0.5) * (x - 0.5);
const ripples = (x: number): number => 100 * (1 + bowl(x) - cosTurns(10 * (x - 0.5)));

const plane: Surface = (position, g, objectives, at) => {
  let rest = (1 + g) / 2;
  for (let i = 0; i < position.length; rest *= position[i++])
    objectives[at + position.length - i] = rest * (1 - position[i]);
  objectives[at] = rest;
};

/** @param angle In right angles. */
const sphere =
  (angle: (x: number, i: number, g: number) => number = (x) => x): Surface =>
  (position, g, objectives, at) => {
    let rest = 1 + g;
    for (let i = 0; i < position.length; i++) {
      const turns = angle(position[i], i, g) / 4;
      objectives[at + position.length - i] = rest * cosTurns(turns - 0.25);
      rest *= cosTurns(turns);
    }
    objectives[at] = rest;
  };

const curve = sphere((x, i, g) => (i === 0 ? x : (1 + 2 * g * x) / (2 * (1 + g))));

const patches: Surface = (position, g, objectives, at) => {
  objectives.set(position, at);
  objectives[at + position.length] = position.reduce(
    (last, x) => last - x * (1 + cosTurns(1.5 * x - 0.25)),
    (1 + g) * (position.length + 1),
  );
};

const FUNCTIONS: readonly Dtlz[] = [
  { k: 5, term: ripples, surface: plane },
  { k: 10, term: bowl, surface: sphere() },
  { k: 10, term: ripples, surface: sphere() },
  { k: 10, term: bowl, surface: sphere((x) => power(x, 100)) },
  { k: 10, term: bowl, surface: curve },
  { k: 10, term: (x) => power(x, 0.1), surface: curve },
  { k: 20, term: (x) => x, g: (sum, k) => 1 + (9 * sum) / k, surface: patches },
];

function landscapeOf({ term, g, surface }: Dtlz, n: number, m: number): Landscape<VectorGenomes> {
  const position = new Float64Array(m - 1);
  return {
    evaluate: () => 0,
    measure({ values }, row, objectives, at) {
      let sum = 0;
      for (let i = 0; i < m - 1; i++) position[i] = values[row * n + i];
      for (let i = m - 1; i < n; i++) sum += term(values[row * n + i]);
      surface(position, g ? g(sum, n - m + 1) : sum, objectives, at);
    },
  };
}

const schema = z.strictObject({
  kind: z.literal('dtlz'),
  function: about('Which of them.', whole(1, FUNCTIONS.length)),
  objectives: optional('How many. Default: 3.', whole(2, MAX_OBJECTIVES)),
  n: optional(
    'The number of variables. Default: the objectives and 9 more, or 4 more for function 1 and 19 more for function 7.',
    whole(2, MAX_VARIABLES),
  ),
  ...referenceKey,
  ...seedKey,
});

function resolved({ function: which, objectives: m = 3, n, reference }: z.infer<typeof schema>) {
  const own = FUNCTIONS[which - 1];
  // A tenth beyond the front's worst values.
  const usual = new Array<number>(m).fill(which === 1 ? 0.55 : 1.1);
  if (which === 7) usual[m - 1] = (22 * m) / 10;
  return { own, m, n: n ?? m - 1 + own.k, reference: reference ?? usual };
}

export const dtlz = defineFamily({
  schema: about(
    "Deb, Thiele, Laumanns and Zitzler's problems with objectives f1, f2 and so on, all minimised, for a list x of reals from 0 to 1.",
    schema,
  ),
  conflict(problem) {
    const { m, n, reference } = resolved(problem);
    return n < m
      ? { path: ['n'], complaint: `must be at least the count of objectives (${m}), and is ${n}.` }
      : conflictOfReference(reference, m);
  },
  space(problem) {
    const { m, n, reference } = resolved(problem);
    return {
      ...nativeSpace({ x: { type: 'real', min: 0, max: 1, size: n } }),
      ...withObjectives(minimized(m), reference),
    };
  },
  create(problem) {
    const { own, n, m } = resolved(problem);
    return landscapeOf(own, n, m);
  },
});
