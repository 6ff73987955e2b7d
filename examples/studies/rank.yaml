# yaml-language-server: $schema=../../spec.schema.json
# Is extrema selection still ahead when its rival selects by rank?
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
selection: { sampler: roulette }
mutation: { perBit: 0.01 }
stop: { evaluations: 20000, target: 0.1 }
seed: 2001
sweep:
  runs: 200
  vary:
    scheme: [steady-state, generational]
    method:
      extrema: { selection.strategy: extrema, selection.threshold: 0.9 }
      rank: { selection.strategy: rank }
      rank with threshold: { selection.strategy: rank, selection.threshold: 0.9 }
      standard: { selection.strategy: fitness }
