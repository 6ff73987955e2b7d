import * as z from 'zod/mini';
import { defineOptimizer } from '../define-optimizer';
import { asyncChebyshev, chebyshevSearch } from './search';

/**
 * A search for several objectives. Each child's parent is the best point so far in a random direction,
 * as in Jaszkiewicz (2002), and is varied in whichever way has lately advanced the front most.
 */
export const chebyshev = defineOptimizer({
  name: 'chebyshev',
  version: 1,
  allowsObjectives: true,
  schema: z.object({}),
  resolve: () => ({}),
  sizeOf: (_domain, population = 50) => population,
  validate: () => [],
  optimizer: chebyshevSearch,
  asyncOptimizer: asyncChebyshev,
});
