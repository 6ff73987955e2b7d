# yaml-language-server: $schema=../../../spec.schema.json
# Every strategy, three rules, islands and the other algorithms on five neutral landscapes.
problem: { kind: nkp, n: 60, k: 12, p: 0.99 } # each landscape below replaces it
stop: { evaluations: 10000 }
seed: 2027
sweep:
  runs: 20
  vary:
    landscape:
      NKp: { problem: { kind: nkp, n: 60, k: 12, p: 0.99 }, stop.target: 0.1 }
      NKq: { problem: { kind: nkq, n: 60, k: 4, q: 2 }, stop.target: 0.9 }
      royal road: { problem: { kind: royal-road, blocks: 8, size: 8 } }
      royal staircase: { problem: { kind: royal-staircase, blocks: 8, size: 8 } }
      circuit: { problem: { kind: circuit, task: parity, bits: 4, gates: 30 } }
    search:
      fitness: { selection.strategy: fitness }
      rank: { selection.strategy: rank }
      exponential: { selection.strategy: exponential }
      uniform: { selection.strategy: uniform }
      extrema: { selection.strategy: extrema }
      truncation: { selection.strategy: truncation }
      boltzmann: { selection.strategy: boltzmann }
      fitness-uniform: { selection.strategy: fitness-uniform }
      age-fitness: { selection.strategy: age-fitness }
      # These take time in proportion to the square of the population, so ten births share each weighing.
      sharing: { selection.strategy: sharing, batch: 10 }
      novelty: { selection.strategy: novelty, selection.threshold: 1, batch: 10 }
      lexicase: { selection.strategy: lexicase, batch: 10 }
      epsilon-lexicase: { selection.strategy: epsilon-lexicase, batch: 10 }
      extrema when stuck:
        rules:
          - { when: { stagnation: 200 }, set: { selection.strategy: extrema } }
          - { when: { improved: true }, set: { selection.strategy: fitness } }
      extrema when mature:
        rules:
          - { when: { helix: mature }, set: { selection.strategy: extrema } }
      scout when stuck:
        rules:
          - { when: { stagnation: 200 }, set: { algorithm: scout } }
      islands: { islands: { count: 4, every: 10, migrants: 2 } }
      mixed islands:
        islands:
          {
            count: 4,
            every: 10,
            migrants: 2,
            selection: [{ strategy: extrema }, { strategy: fitness }],
          }
      random: { algorithm: random }
      de: { algorithm: de }
      annealing: { algorithm: annealing }
      p3: { algorithm: p3 }
      netcrawler: { algorithm: netcrawler }
      scout: { algorithm: scout }
      neutral-annealing: { algorithm: neutral-annealing }
