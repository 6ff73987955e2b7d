import * as z from 'zod/mini';
import { defineOptimizer } from './define-optimizer';

/**
 * No point depends on a score, so unless a batch is given, the steps grow with the run. Quick
 * evaluations then share a round trip, and a stop wastes at most this share of slow ones.
 */
const STEP = { share: 1 / 32, max: 256 };

/** Random search, the baseline: each point is drawn anew, evenly over each variable's scale. */
export const randomSearch = defineOptimizer({
  name: 'random',
  version: 1,
  allowsObjectives: true,
  schema: z.object({}),
  resolve: ({ batch }: { batch?: number }) => ({ random: { maxBatch: batch ?? STEP.max } }),
  sizeOf: (_domain, population = 10) => population,
  validate: () => [],
  optimizer: {
    start: () => ({ drawn: 0 }),
    ask(state, { domain, random, settings }) {
      const grown = Math.min(settings.random.maxBatch, Math.floor(STEP.share * state.drawn));
      const length = Math.max(settings.batch, grown);
      state.drawn += length;
      return Array.from({ length }, () => ({ point: domain.sample(random) }));
    },
    tell: () => undefined,
  },
  asyncOptimizer: {
    start: () => undefined,
    ask: (_, { domain, random }) => ({ point: domain.sample(random) }),
  },
});
