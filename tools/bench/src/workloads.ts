export type WorkloadName = 'W1' | 'W2' | 'W3' | 'W4';

export interface Workload {
  readonly spec: { readonly population: number; readonly [key: string]: unknown };
  /** Births after the first population. */
  readonly births: number;
}

const crossover = { kind: 'one-point', rate: 0.7 };
const generational = {
  scheme: 'generational',
  selection: { strategy: 'fitness', sampler: 'tournament' },
  crossover,
};
const paper = {
  problem: { kind: 'nkp', n: 60, k: 12, p: 0.99 },
  population: 100,
  mutation: { perBit: 0.01 },
};

/** The same four that the peers' drivers have. */
export const workloads: Record<WorkloadName, Workload> = {
  W1: { births: 2_000_000, spec: { ...paper, ...generational } },
  W2: {
    births: 1_000_000,
    spec: {
      problem: { kind: 'nk', n: 1000, k: 4 },
      population: 1000,
      mutation: { perBit: 0.001 },
      ...generational,
    },
  },
  W3: {
    births: 2_000_000,
    spec: {
      problem: { kind: 'onemax', n: 10_000 },
      population: 100,
      mutation: { perBit: 0.0001 },
      ...generational,
    },
  },
  W4: {
    births: 500_000,
    spec: {
      ...paper,
      scheme: 'steady-state',
      replacement: 'random',
      selection: { strategy: 'extrema', threshold: 1, sampler: 'roulette' },
      crossover,
    },
  },
};

export function specOf(name: WorkloadName, seed: number, births = workloads[name].births): object {
  const { spec } = workloads[name];
  return { ...spec, seed, history: 'full', stop: { evaluations: spec.population + births } };
}
