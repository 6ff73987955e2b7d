# yaml-language-server: $schema=../spec.schema.json
# RBF-Gene as a plain run. The table is generated: the yield peaks at pH 7 and at a temperature that
# depends on the catalyst, with noise of standard deviation 1.5.
problem: { kind: rbf-gene, file: rbf-gene.csv, target: yield }
changes:
  - { at: 15000, set: { operators.point: 0.0005 } }
stop: { evaluations: 30000 }
