# yaml-language-server: $schema=../spec.schema.json
# Fitness is the count of unsatisfied clauses. Six pigeons do not fit three holes, so it stays above 0.
problem: { kind: maxsat, file: pigeons.cnf }
stop: { evaluations: 10000 }
