# Extrema selection while the search is stuck, and fitness selection once it has moved on.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
selection: { strategy: fitness }
rules:
  - { when: { stagnation: 500 }, set: { selection.strategy: extrema } }
  - { when: { improved: true }, set: { selection.strategy: fitness } }
stop: { evaluations: 10000 }
seed: 1
