# Isoline with its servers and its monitoring, on one host. docs/operations.md says how to start it.
name: isoline

x-server: &server
  restart: unless-stopped
  security_opt: [no-new-privileges:true]

x-isoline: &isoline
  <<: *server
  image: isoline
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 30s

x-token: &token
  ISOLINE_TOKEN: ${ISOLINE_TOKEN:?put it in deploy/.env}

x-mongodb: &mongodb
  ISOLINE_MONGODB_URL: mongodb://isoline:${MONGODB_PASSWORD:?put it in deploy/.env}@mongodb:27017/?authSource=admin

# Each container has an address of its own, so all listen on one port.
x-service: &service
  <<: *isoline
  depends_on: [mongodb, nats]
  environment:
    <<: [*token, *mongodb]
    ISOLINE_LISTEN: 0.0.0.0:7400
    ISOLINE_NATS_URL: nats://${NATS_TOKEN:?put it in deploy/.env}@nats:4222
    ISOLINE_LANDSCAPE_ADDRESS: landscape:7400
    ISOLINE_EVALUATION_ADDRESS: evaluation:7400
    ISOLINE_SELECTION_ADDRESS: selection:7400
    ISOLINE_TELEMETRY_ADDRESS: telemetry:7400
    OTEL_TRACES_EXPORTER: otlp
    OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318
    OTEL_METRICS_EXPORTER: prometheus
    OTEL_EXPORTER_PROMETHEUS_HOST: 0.0.0.0
    OTEL_EXPORTER_PROMETHEUS_PORT: 9464
  healthcheck:
    test: [CMD, node, --eval, "net.connect(7400, '127.0.0.1', () => process.exit())"]
    interval: 30s
    start_period: 2m

services:
  gateway:
    <<: *service
    # The others use the image that this builds.
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [serve, gateway]
    ports: [127.0.0.1:7400:7400]
  runner: { <<: *service, command: [serve, runner] }
  landscape: { <<: *service, command: [serve, landscape] }
  evaluation: { <<: *service, command: [serve, evaluation] }
  selection: { <<: *service, command: [serve, selection] }
  telemetry: { <<: *service, command: [serve, telemetry] }

  dashboard:
    <<: *isoline
    command: [dashboard, --host, 0.0.0.0, --port, '7406']
    depends_on: [gateway]
    environment:
      <<: *token
      ISOLINE_SERVER: gateway:7400
      ISOLINE_DASHBOARD_TOKEN: ${ISOLINE_DASHBOARD_TOKEN:?put it in deploy/.env}
    ports: [127.0.0.1:7406:7406]

  mongodb:
    <<: *server
    image: docker.io/library/mongo:8.0
    command: [--auth, --quiet]
    environment:
      <<: *mongodb
      MONGO_INITDB_ROOT_USERNAME: isoline
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_PASSWORD}
    stop_grace_period: 2m
    volumes: [mongodb:/data/db, ./chart/files:/etc/isoline/files:ro]

  nats:
    <<: *server
    image: docker.io/library/nats:2.11-alpine
    command: [--config, /etc/isoline/files/nats.conf, --jetstream, --store_dir, /data]
    environment:
      QUOTED_TOKEN: '"${NATS_TOKEN}"'
    volumes: [nats:/data, ./chart/files:/etc/isoline/files:ro]

  collector:
    <<: *server
    image: docker.io/otel/opentelemetry-collector:0.120.0
    volumes: [./compose/collector.yaml:/etc/otelcol/config.yaml:ro]

  jaeger:
    <<: *server
    image: docker.io/jaegertracing/all-in-one:1.66.0
    # It keeps traces in memory, by default without limit.
    command: [--memory.max-traces=20000]
    environment:
      COLLECTOR_OTLP_GRPC_HOST_PORT: 0.0.0.0:4317
    ports: [127.0.0.1:16686:16686]

  prometheus:
    <<: *server
    image: docker.io/prom/prometheus:v3.2.1
    ports: [127.0.0.1:9090:9090]
    volumes:
      - prometheus:/prometheus
      - ./compose/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./observability/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    <<: *server
    image: docker.io/grafana/grafana:11.5.2
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?put it in deploy/.env}
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
    ports: [127.0.0.1:3000:3000]
    volumes:
      - grafana:/var/lib/grafana
      - ./compose/grafana-sources.yaml:/etc/grafana/provisioning/datasources/isoline.yaml:ro
      - ./compose/grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/isoline.yaml:ro
      - ./observability/dashboard.json:/etc/grafana/dashboards/isoline.json:ro

volumes:
  mongodb:
  nats:
  prometheus:
  grafana:
