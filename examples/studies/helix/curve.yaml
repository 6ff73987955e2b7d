# yaml-language-server: $schema=../../../spec.schema.json
# Gutowski's example: 30 chromosomes of 20 bits, at a rate of 0.03.
problem: { kind: nk, n: 20, k: 2 }
population: 30
mutation: { perBit: 0.03 }
helix: true
scheme: generational
stop: { generations: 128 }
seed: 2002
sweep:
  runs: 100
  vary:
    evolution:
      # Each member has exactly one child, without crossover.
      mutation alone: { selection: { strategy: uniform, sampler: sus }, crossover.rate: 0 }
      under selection: { selection.strategy: fitness }
