# yaml-language-server: $schema=../../../spec.schema.json
# Table 1 of Stewart (2001). R is roulette, T tournament, G generational, S steady-state, C crossover.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
population: 100
mutation: { perBit: 0.01 }
stop: { evaluations: 20000, target: 0.1 }
placement: inline
seed: 2001
sweep:
  runs: 100
  vary:
    row:
      RG: { selection.sampler: roulette, scheme: generational, crossover.rate: 0 }
      RGC: { selection.sampler: roulette, scheme: generational, crossover.rate: 1 }
      RS: { selection.sampler: roulette, scheme: steady-state, crossover.rate: 0 }
      RSC: { selection.sampler: roulette, scheme: steady-state, crossover.rate: 1 }
      TG: { selection.sampler: tournament, scheme: generational, crossover.rate: 0 }
      TGC: { selection.sampler: tournament, scheme: generational, crossover.rate: 1 }
      TS: { selection.sampler: tournament, scheme: steady-state, crossover.rate: 0 }
      TSC: { selection.sampler: tournament, scheme: steady-state, crossover.rate: 1 }
    method:
      ext: { selection.strategy: extrema, selection.threshold: 0.9 }
      std: { selection.strategy: fitness, selection.threshold: none }
      stdthr: { selection.strategy: fitness, selection.threshold: 0.9 }
      extnothr: { selection.strategy: extrema, selection.threshold: none }
