# yaml-language-server: $schema=../../../spec.schema.json
# The searches that work on reals, on a landscape of plateaus.
problem: { kind: step, n: 10 }
stop: { evaluations: 10000 }
seed: 2027
sweep:
  runs: 20
  vary:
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
      extrema when stuck:
        rules:
          - { when: { stagnation: 200 }, set: { selection.strategy: extrema } }
          - { when: { improved: true }, set: { selection.strategy: fitness } }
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
      cma-es: { algorithm: cma-es }
