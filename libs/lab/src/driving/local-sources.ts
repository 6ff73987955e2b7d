import type { LocalDriver } from '@isoline/search';
import { strategies } from '@isoline/selection';
import { RunFailure } from '@isoline/core';
import type { Sources } from './run-driver';

/** A landscape in this process. A strategy that is not here too is asked through `weigh`. */
export function localSources(
  local: LocalDriver,
  weigh: Sources['weigh'] = unknownStrategy,
): Sources {
  return {
    local,
    mostCandidates: Infinity,
    weigh,
    evaluate({ brood }) {
      local.evaluator.evaluate();
      return Promise.resolve({ values: brood.fitness.subarray(brood.from, brood.to) });
    },
  };
}

const unknownStrategy = (name: string): Promise<never> =>
  Promise.reject(
    new RunFailure(
      `The strategy ${name} is not here. Swap to one of ${[...strategies.keys()].join(', ')}.`,
    ),
  );
