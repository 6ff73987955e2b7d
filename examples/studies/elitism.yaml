# yaml-language-server: $schema=../../spec.schema.json
# Does extrema selection gain from elites? Generational tournaments are where it fails without them.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
scheme: generational
mutation: { perBit: 0.01 }
stop: { evaluations: 20000, target: 0.1 }
seed: 2001
sweep:
  runs: 200
  vary:
    selection.sampler: [roulette, tournament]
    elites: [0, 1, 10]
    method:
      extrema: { selection.strategy: extrema, selection.threshold: 0.9 }
      standard: { selection.strategy: fitness }
