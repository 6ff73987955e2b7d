import { algorithmOf, isAsync } from '@isoline/algorithms';
import { assign } from './assign';
import { SpecError } from './issues';
import { planOf } from './plan';
import { valueAt } from './values';

/** A spec for so many workers, and what to tell the user if it had to change. */
export interface Widened {
  readonly spec: unknown;
  readonly notice?: string;
}

/**
 * Raises the batch of a spec that leaves it open, until each worker has a candidate or the algorithm
 * allows no more. The batch of a generational GA is its population. An asynchronous run has no batches.
 */
export function widenForWorkers(spec: unknown, workers = 1): Widened {
  if (workers === 1 || valueAt(spec, 'batch') !== undefined) return { spec };
  const { setup, phases } = planOf(spec);
  if (isAsync(phases[0].settings)) return { spec };
  const { batch, scheme, elites } = phases[0].settings;
  const { islands = 1 } = setup;
  const breedsAtOnce = algorithmOf(phases[0].settings).usesStrategy && scheme === 'generational';
  // Each island has elites and a batch of its own.
  const [key, present, valueFor] = breedsAtOnce
    ? ['population', setup.population, (busy: number) => busy + islands * elites]
    : ['batch', batch, (busy: number) => Math.ceil(busy / islands)];
  if (valueAt(spec, key) !== undefined) return { spec };
  for (let busy = workers; valueFor(busy) > present; busy >>= 1) {
    const widened = assign(spec, { [key]: valueFor(busy) });
    if (isValid(widened))
      return {
        spec: widened,
        notice: `Raised the ${breedsAtOnce ? 'population, which is the batch,' : 'batch'} from ${present} to ${valueFor(busy)}, to keep ${busy} workers busy. The run stores it.`,
      };
  }
  return { spec };
}

function isValid(spec: unknown): boolean {
  try {
    planOf(spec);
    return true;
  } catch (error) {
    if (error instanceof SpecError) return false;
    throw error;
  }
}
