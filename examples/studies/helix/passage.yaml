# yaml-language-server: $schema=../../../spec.schema.json
# When does the age first reach 1/2?
problem: { kind: onemax, n: 20 }
# Each member has exactly one child, without crossover, so mutation alone acts.
scheme: generational
selection: { strategy: uniform, sampler: sus }
crossover: { rate: 0 }
stop: { helix: half, generations: 10000 }
seed: 2002
sweep:
  runs: 100
  vary:
    size:
      30 × 20: { population: 30, problem.n: 20, mutation.perBit: 0.03 }
      100 × 60: { population: 100, problem.n: 60, mutation.perBit: 0.01 }
      100 × 250: { population: 100, problem.n: 250, mutation.perBit: 0.004 }
      1000 × 250: { population: 1000, problem.n: 250, mutation.perBit: 0.004 }
