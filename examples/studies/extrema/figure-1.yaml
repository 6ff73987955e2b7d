# yaml-language-server: $schema=../../../spec.schema.json
# Figure 1 of Stewart (2001): the best fitness after 10,000 evaluations, as neutrality grows with p.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
population: 100
selection: { sampler: roulette }
mutation: { perBit: 0.01 }
stop: { evaluations: 10000 }
placement: inline
seed: 2001
sweep:
  runs: 100
  vary:
    problem.p: [0, 0.5, 0.8, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999]
    method:
      ext: { selection.strategy: extrema, selection.threshold: 0.9 }
      std: { selection.strategy: fitness, selection.threshold: none }
