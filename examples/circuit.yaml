# yaml-language-server: $schema=../spec.schema.json
# Evolves a circuit that multiplies two 2-bit numbers: 4 outputs in 16 cases, so 64 bits to get right.
problem: { kind: circuit, task: multiplier, bits: 2, gates: 100 }
population: 30
selection: { strategy: extrema }
mutation: { perBit: 0.005 }
stop: { evaluations: 2000000 }
