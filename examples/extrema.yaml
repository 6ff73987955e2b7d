# yaml-language-server: $schema=../spec.schema.json
# Extrema selection as Stewart (2001) ran it: row RSC of the paper's Table 1.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
population: 100
scheme: steady-state
selection: { strategy: extrema, threshold: 0.9, sampler: roulette }
crossover: { kind: one-point, rate: 1 }
mutation: { perBit: 0.01 }
stop: { evaluations: 20000, target: 0.1 }
