# yaml-language-server: $schema=values.schema.json

# Required: the image that you built from deploy/Dockerfile, with its tag or digest.
image: ''
imagePullSecrets: []

# Your own strategies and evaluators, by the name that specs will use. Each takes an image, any key
# of `defaults`, and `command`, `args`, `user`, `probe` (tcp or grpc), `graceSeconds` and `tls`.
#   rarity: { image: registry.example.org/rarity:3, replicas: 2 }
strategies: {}
evaluators: {}

# Every workload starts from these. Maps are merged, and lists are replaced.
defaults:
  # With autoscaling, the fewest.
  replicas: 1
  autoscaling: { enabled: false, maxReplicas: 8, cpuUtilization: 70 }
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  imagePullPolicy: IfNotPresent
  # A text, a whole number, or a source such as { secretKeyRef: { name: licence, key: key } }.
  env: {}
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # NetworkPolicy rules, for what the pod must reach outside this release.
  egress: []

# For the six services, as `defaults.env` is for every pod. Say, ISOLINE_LOG_LEVEL: debug.
env: {}

gateway:
  replicas: 2
  serviceType: ClusterIP
  resources:
    limits: { memory: 2Gi }
runner:
  replicas: 2
  autoscaling: { enabled: true }
  resources:
    requests: { cpu: 1, memory: 1Gi }
    limits: { memory: 3Gi }
  env:
    # Above this it takes no more runs. Those that it has still grow, so stay well below the limit.
    ISOLINE_RUNNER_MEGABYTES: 1536
    # For each sweep. A pod sees all the cores of its node, and not only those that it requested.
    ISOLINE_RUNNER_THREADS: 2
landscape:
  resources:
    limits: { memory: 3Gi }
  # A query or an analysis with the largest data file takes about 700 MB.
  env: { ISOLINE_QUERY_THREADS: 4 }
evaluation:
  autoscaling: { enabled: true }
  resources:
    requests: { cpu: 500m }
    limits: { memory: 2Gi }
selection:
  autoscaling: { enabled: true }
  resources:
    requests: { cpu: 500m }
telemetry:
  resources:
    limits: { memory: 3Gi }
  env: { ISOLINE_QUERY_THREADS: 4 }
dashboard:
  enabled: true
  serviceType: ClusterIP
# The Job that registers strategies and evaluators after each install, upgrade and rollback.
register: {}

mongodb:
  image: docker.io/library/mongo:8.0
  storage: { size: 100Gi, className: '' }
  resources:
    requests: { cpu: 500m, memory: 2Gi }
    limits: { memory: 4Gi }
  external:
    # To use your own server: a Secret whose key `url` has the connection string.
    secret: ''
    egress: [{ ports: [{ port: 27017 }] }]
nats:
  image: docker.io/library/nats:2.11-alpine
  storage: { size: 2Gi, className: '' }
  external:
    # As for MongoDB. The server must have JetStream.
    secret: ''
    egress: [{ ports: [{ port: 4222 }] }]

# Takes away the six services and the dashboard, for a dump or a restore. Runs go on afterwards.
maintenance: false

# A Secret of your own, in place of the generated one. docs/operations.md lists its keys.
existingSecret: ''

tls:
  # A Secret with tls.crt, tls.key and ca.crt, for *.NAMESPACE.svc. Turns TLS on between all services.
  secret: ''

networkPolicy:
  enabled: true
  # Who may reach the gateway and the dashboard. By default, the pods of this namespace.
  clients: [{ podSelector: {} }]

observability:
  traces:
    # An OTLP receiver, such as http://collector.monitoring:4318.
    endpoint: ''
  metrics:
    # Serves /metrics for Prometheus, and annotates the pods.
    enabled: false
    port: 9464
    scrapers: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } } }]
