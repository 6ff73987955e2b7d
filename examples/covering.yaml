# yaml-language-server: $schema=../spec.schema.json
# Gutowski's backbone: the fewest 7-bit strings within one flip of all 128. See covering.mjs.
problem: { kind: covering, n: 7 }
population: 30
selection: { strategy: extrema }
stop: { evaluations: 300000 }
