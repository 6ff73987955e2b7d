# yaml-language-server: $schema=../spec.schema.json
# Two islands drift across the plateaus by extrema selection, and two climb by fitness.
problem: { kind: royal-road, blocks: 8, size: 8 }
population: 100
islands:
  count: 4
  topology: ring
  every: 50
  migrants: 2
  selection: [{ strategy: extrema }, { strategy: fitness }]
seed: 1
