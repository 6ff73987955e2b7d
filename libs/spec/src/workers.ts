import { algorithmOf, isAsync } from '@isoline/algorithms';
import { assign } from './assign';
import { SpecError } from './issues';
import { planOf } from './plan';
import { valueAt } from './values';

/** A spec for so many workers, and what to tell the user if it had to change, or leaves some of them idle. */
export interface Widened {
  readonly spec: unknown;
  readonly notice?: string;
}

/**
 * Raises the batch of a spec that leaves it open, until each worker has a candidate or the algorithm
 * allows no more. The batch of a generational GA is its population, and so is that of some other algorithms. An asynchronous run has no batches.
 */
export function widenForWorkers(spec: unknown, workers = 1): Widened {
  if (workers === 1) return { spec };
  const { setup, phases } = planOf(spec);
  if (isAsync(phases[0].settings)) return { spec };
  const { batch, scheme, elites } = phases[0].settings;
  const { islands = 1 } = setup;
  const { usesStrategy, stepIsPopulation = false } = algorithmOf(phases[0].settings);
  const isGenerational = usesStrategy && scheme === 'generational';
  const breedsAtOnce = isGenerational || stepIsPopulation;
  // Each island has elites and a batch of its own.
  const [key, present, valueFor] = breedsAtOnce
    ? [
        'population',
        setup.population,
        (busy: number) => busy + (isGenerational ? islands * elites : 0),
      ]
    : ['batch', batch, (busy: number) => Math.ceil(busy / islands)];
  const isOpen = valueAt(spec, 'batch') === undefined && valueAt(spec, key) === undefined;
  for (let busy = workers; isOpen && valueFor(busy) > present; busy >>= 1) {
    const widened = assign(spec, { [key]: valueFor(busy) });
    if (isValid(widened))
      return {
        spec: widened,
        notice: `Raised the ${breedsAtOnce ? 'population, which is the batch,' : 'batch'} from ${present} to ${valueFor(busy)}, to keep ${busy} workers busy. The run stores it.`,
      };
  }
  if (valueFor(workers) <= present) return { spec };
  return {
    spec,
    notice: `A ${key} of ${present} is too small to keep ${workers} workers busy. Raise it, or give --async.`,
  };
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
