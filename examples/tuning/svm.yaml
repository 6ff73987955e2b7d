# Tunes a scikit-learn model. It needs: pip install scikit-learn
#   isoline run examples/tuning/svm.yaml
problem:
  kind: command
  command: [python3, svm.py]
  ids: true
  variables:
    C: { type: real, min: 0.01, max: 1000, scale: log }
    gamma: { type: real, min: 0.0001, max: 10, scale: log }
    kernel: { type: choice, values: [rbf, poly] }
    degree: { type: integer, min: 2, max: 5, when: { kernel: poly } }
    class_weight: { type: choice, values: [null, balanced] }

algorithm: auto
start: # close to scikit-learn's defaults
  - { C: 1, gamma: 0.1, kernel: rbf, class_weight: null }
seed: 1
stop: { evaluations: 40 }
