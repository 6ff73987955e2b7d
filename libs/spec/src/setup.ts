import { type Instance, instanceOf, misfitOf, spaceOf } from '@isoline/landscapes';
import { refuse } from './faults';
import { MOST_BITS, type Spec } from './schema';

/** What no swap, fork or resume can change. */
export interface Setup {
  readonly problem: Instance;
  readonly population: number;
  readonly history: 'full' | 'summary';
  readonly placement: 'services' | 'inline';
}

export function setupOf(spec: Spec & { seed: number }, data: Uint8Array): Setup {
  const misfit = misfitOf(spec.problem);
  if (misfit) refuse(['problem', misfit.key], misfit.message);
  const problem = instanceOf(spec.problem, spec.seed, data);
  const { loci, defaults } = spaceOf(problem);
  const {
    population = defaults?.population ?? 100,
    history = 'full',
    placement = 'services',
  } = spec;
  if (population * loci > MOST_BITS) {
    refuse(
      ['population'],
      `is too large for this problem: population × n is ${population * loci}, and the limit is ${MOST_BITS}.`,
    );
  }
  return { problem, population, history, placement };
}
