# yaml-language-server: $schema=../spec.schema.json
# Standard selection stalls on a plateau; a planned swap hands the population to extrema selection.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 }
selection: { strategy: fitness }
mutation: { perBit: 0.01 }
changes:
  - { at: 20000, set: { selection.strategy: extrema } }
stop: { evaluations: 60000 }
