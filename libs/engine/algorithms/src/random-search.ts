import * as z from 'zod/mini';
import { defineOptimizer } from './define-optimizer';

/** Random search, the baseline: each point is drawn anew, evenly over each variable's scale. */
export const randomSearch = defineOptimizer({
  name: 'random',
  version: 1,
  allowsObjectives: true,
  schema: z.object({}),
  resolve: () => ({}),
  sizeOf: (_domain, population = 10) => population,
  validate: () => [],
  optimizer: {
    start: () => undefined,
    ask: (_, { domain, random, settings }) =>
      Array.from({ length: settings.batch }, () => ({ point: domain.sample(random) })),
    tell: () => undefined,
  },
  asyncOptimizer: {
    start: () => undefined,
    ask: (_, { domain, random }) => ({ point: domain.sample(random) }),
  },
});
