# yaml-language-server: $schema=../../spec.schema.json
# Does extrema selection help beyond NKp? It compares the best fitness after 20,000 evaluations.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 } # each landscape below replaces it
selection: { sampler: roulette }
mutation: { perBit: 0.01 }
stop: { evaluations: 20000 }
seed: 2001
sweep:
  runs: 200
  vary:
    landscape:
      NKp: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 } }
      NKq: { problem: { kind: nkq, n: 60, k: 4, q: 2 } }
      NK: { problem: { kind: nk, n: 60, k: 12 } }
      OneMax: { problem: { kind: onemax, n: 100 } }
    method:
      standard: { selection.strategy: fitness }
      extrema 0.9: { selection.strategy: extrema, selection.threshold: 0.9 }
      extrema 1: { selection.strategy: extrema, selection.threshold: 1 }
