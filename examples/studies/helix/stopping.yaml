# yaml-language-server: $schema=../../../spec.schema.json
# What do the two stopping rules save and lose under selection, beside a budget of 30/p generations?
problem: { kind: nk, n: 60, k: 4 } # each landscape below replaces it
scheme: generational
mutation: { perBit: 0.01 }
helix: true
stop: { generations: 3000 }
seed: 2002
sweep:
  runs: 100
  vary:
    landscape:
      NK 60, 4: { problem: { kind: nk, n: 60, k: 4 } }
      NKp 60, 12, 0.99: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 } }
      Royal road 8 × 8: { problem: { kind: royal-road, blocks: 8, size: 8 }, stop.optimum: false }
    stop.helix: [null, half, old]
