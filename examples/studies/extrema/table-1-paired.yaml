# yaml-language-server: $schema=../../../spec.schema.json
# The bracketed cells of Table 1 of Stewart (2001): every member meets another in each generation.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
population: 100
scheme: paired
mutation: { perBit: 0.01 }
stop: { evaluations: 20000, target: 0.1 }
placement: inline
seed: 2001
sweep:
  runs: 100
  vary:
    row:
      TGfix: { crossover.rate: 0 }
      TGCfix: { crossover.rate: 1 }
    method:
      ext: { selection.strategy: extrema, selection.threshold: 0.9 }
      std: { selection.strategy: fitness, selection.threshold: none }
