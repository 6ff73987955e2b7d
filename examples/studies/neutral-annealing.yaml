# yaml-language-server: $schema=../../spec.schema.json
# Neutral annealing beside scout: evaluations to the target, capped at 20,000.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 } # each landscape below replaces it
stop: { evaluations: 20000 }
seed: 2028
sweep:
  runs: 100
  vary:
    landscape:
      NKp 60 to 0.1: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 }, stop.target: 0.1 }
      NKp 60 to 0.12: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 }, stop.target: 0.12 }
      NKq 60: { problem: { kind: nkq, n: 60, k: 4, q: 2 }, stop.target: 0.93 }
      royal road 8 × 8: { problem: { kind: royal-road, blocks: 8, size: 8 } }
      royal staircase 8 × 8: { problem: { kind: royal-staircase, blocks: 8, size: 8 } }
      OneMax 200: { problem: { kind: onemax, n: 200 }, stop.target: 200 }
      MAX-SAT: { problem: { kind: maxsat, file: ../planted.cnf } }
      circuit: { problem: { kind: circuit, task: parity, bits: 4, gates: 30 } }
      # Sizes that its constants were not chosen on.
      NKp 40: { problem: { kind: nkp, n: 40, k: 8, p: 0.98 }, stop.target: 0.12 }
      NKp 120: { problem: { kind: nkp, n: 120, k: 16, p: 0.995 }, stop.target: 0.07 }
      NKq 100: { problem: { kind: nkq, n: 100, k: 3, q: 3 }, stop.target: 0.82 }
      royal road 16 × 6: { problem: { kind: royal-road, blocks: 16, size: 6 } }
    algorithm: [scout, neutral-annealing]
