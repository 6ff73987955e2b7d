import type { LocalDriver } from '@isoline/search';
import type { Sources } from './run-driver';

/** A landscape in this process. A strategy that the tight loop lacks is asked through `weigh`. */
export const localSources = (local: LocalDriver, weigh: Sources['weigh']): Sources => ({
  local,
  mostCandidates: Infinity,
  weigh,
  evaluate({ brood }) {
    local.evaluator.evaluate();
    return Promise.resolve({ values: brood.fitness.subarray(brood.from, brood.to) });
  },
});
