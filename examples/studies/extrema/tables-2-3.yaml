# yaml-language-server: $schema=../../../spec.schema.json
# Table 2 (roulette) and Table 3 (tournament) of Stewart (2001): steady-state, with crossover.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
stop: { evaluations: 20000, target: 0.1 }
placement: inline
seed: 2001
sweep:
  runs: 100
  vary:
    selection.sampler: [roulette, tournament]
    population: [10, 100, 1000]
    mutation.perBit: [0.001, 0.003, 0.01, 0.03]
    method:
      ext: { selection.strategy: extrema, selection.threshold: 0.9 }
      std: { selection.strategy: fitness, selection.threshold: none }
