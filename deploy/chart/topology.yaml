# Who listens where, and who calls whom. A pod is given the addresses and credentials of what it
# calls and no others, and the network policies open exactly these paths.
gateway:
  runs: service
  port: 7400
  isPublic: true
  calls: [landscape, telemetry, mongodb, nats, strategy, evaluator]
runner:
  runs: service
  port: 7401
  calls: [landscape, evaluation, selection, mongodb, nats, strategy, evaluator]
landscape: { runs: service, port: 7402, calls: [mongodb, nats] }
evaluation: { runs: service, port: 7403, calls: [landscape, nats] }
selection: { runs: service, port: 7404, calls: [nats] }
telemetry: { runs: service, port: 7405, calls: [mongodb, nats] }
dashboard: { runs: dashboard, port: 7406, isPublic: true, calls: [gateway] }
strategy: { runs: own, port: 50051, calls: [] }
evaluator: { runs: own, port: 50051, calls: [] }
register: { runs: register, calls: [gateway] }
mongodb: { runs: mongodb, port: 27017, calls: [] }
nats: { runs: nats, port: 4222, calls: [] }
