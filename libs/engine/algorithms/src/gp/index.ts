import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncGp } from './async-gp';
import { bayesianOptimization } from './bayesian-optimization';

/** With so many, choosing one point takes about a tenth of a second, and 200 samples say little. */
const MAX_VARIABLES = 500;

export const gp = defineOptimizer({
  name: 'gp',
  version: 1,
  schema: z.object({}),
  resolve: () => ({}),
  sizeOf: (_domain, population = 10) => population,
  *validate({ permutations, size }) {
    if (permutations.length > 0)
      yield {
        path: ['algorithm'],
        complaint: 'is gp, which cannot search a permutation. Use annealing.',
      };
    else if (size > MAX_VARIABLES)
      yield {
        path: ['algorithm'],
        complaint: `is gp, which searches at most ${MAX_VARIABLES} variables, and there are ${size}.`,
      };
  },
  optimizer: bayesianOptimization,
  asyncOptimizer: asyncGp,
});
