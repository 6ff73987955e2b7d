# yaml-language-server: $schema=../../spec.schema.json
# Five searches on six landscapes: evaluations to the target, capped at 20,000.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 } # each landscape below replaces it
stop: { evaluations: 20000 }
seed: 2003
sweep:
  runs: 100
  vary:
    landscape:
      NKp: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 }, stop.target: 0.1 }
      NKq: { problem: { kind: nkq, n: 60, k: 4, q: 2 }, stop.target: 0.93 }
      royal road: { problem: { kind: royal-road, blocks: 8, size: 8 } }
      MAX-SAT: { problem: { kind: maxsat, file: ../planted.cnf } }
      circuit: { problem: { kind: circuit, task: parity, bits: 4, gates: 30 } }
      trap: { problem: { kind: trap, blocks: 8, size: 4 } }
    search:
      standard: { selection.strategy: fitness }
      extrema: { selection.strategy: extrema, selection.threshold: 0.9 }
      netcrawler: { algorithm: netcrawler }
      scout: { algorithm: scout }
      scout with patches: { algorithm: scout, patches: true, batch: 8 }
