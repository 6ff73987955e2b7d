{{/*
What each kind of part runs, named by `runs` in topology.yaml. Each takes a part and gives what
"isoline.pod" needs: a command, variables, further ports, a probe's action, and mounts.
*/}}

{{- define "isoline.container.service" -}}
{{- $root := .root }}
{{- $tls := $root.Values.tls.secret }}
{{- $metrics := $root.Values.observability.metrics -}}
args: [serve, {{ .name }}]
env:
  ISOLINE_LISTEN: 0.0.0.0:{{ .port }}
  ISOLINE_TOKEN: {{ include "isoline.secretKey" (list $root "token") }}
  {{- range $callee := .calls }}
  {{- $external := dig $callee "external" "secret" "" $root.Values.AsMap }}
  {{- $part := get $.parts $callee }}
  {{- if $external }}
  ISOLINE_{{ upper $callee }}_URL: { secretKeyRef: { name: {{ quote $external }}, key: url } }
  {{- else if has $callee (list "mongodb" "nats") }}
  {{- include (printf "isoline.url.%s" $callee) (list $root $part.address) | nindent 2 }}
  {{- else if $part }}
  ISOLINE_{{ upper $callee }}_ADDRESS: {{ $part.address }}
  {{- end }}
  {{- end }}
  {{- if $tls }}
  ISOLINE_TLS_CERT: /etc/isoline/tls/tls.crt
  ISOLINE_TLS_KEY: /etc/isoline/tls/tls.key
  ISOLINE_TLS_CA: /etc/isoline/tls/ca.crt
  {{- end }}
  {{- with $root.Values.observability.traces.endpoint }}
  OTEL_TRACES_EXPORTER: otlp
  OTEL_EXPORTER_OTLP_ENDPOINT: {{ quote . }}
  {{- end }}
  {{- if $metrics.enabled }}
  OTEL_METRICS_EXPORTER: prometheus
  OTEL_EXPORTER_PROMETHEUS_HOST: 0.0.0.0
  OTEL_EXPORTER_PROMETHEUS_PORT: {{ $metrics.port }}
  {{- end }}
shared: {{ toJson $root.Values.env }}
{{- if $metrics.enabled }}
ports: { metrics: {{ $metrics.port }} }
annotations:
  prometheus.io/scrape: "true"
  prometheus.io/port: {{ quote $metrics.port }}
  prometheus.io/path: /metrics
{{- end }}
{{- /* The kubelet's gRPC probe cannot speak TLS. */}}
probe: { {{ if $tls }}tcpSocket{{ else }}grpc{{ end }}: { port: {{ .port }} } }
mounts:
  {{- with $tls }}
  - { name: tls, path: /etc/isoline/tls, source: { secret: { secretName: {{ quote . }}, defaultMode: 0440 } } }
  {{- end }}
{{- end }}

{{- define "isoline.container.dashboard" -}}
args: [dashboard, --host, 0.0.0.0, --port, {{ quote .port }}]
env:
  {{- include "isoline.client.env" . | nindent 2 }}
  ISOLINE_DASHBOARD_TOKEN: {{ include "isoline.secretKey" (list .root "dashboard-token") }}
probe: { httpGet: { path: /healthz, port: {{ .port }} } }
mounts: {{- include "isoline.client.mounts" . | nindent 2 }}
{{- end }}

{{/* A user's image gets a token of its own and no other credential. It need not serve gRPC health. */}}
{{- define "isoline.container.own" -}}
env:
  ISOLINE_LISTEN: 0.0.0.0:{{ .port }}
  ISOLINE_SERVICE_TOKEN: {{ include "isoline.secretKey" (list .root .id) }}
probe: { {{ if eq .values.probe "grpc" }}grpc{{ else }}tcpSocket{{ end }}: { port: {{ .port }} } }
pod: { terminationGracePeriodSeconds: {{ .values.graceSeconds | default (ternary 86400 30 (eq .component "evaluator")) | int }} }
{{- end }}

{{- define "isoline.container.register" -}}
{{- $services := list -}}
command: [node, /etc/isoline/files/register.mjs]
env:
  {{- include "isoline.client.env" . | nindent 2 }}
  {{- range .parts }}
  {{- if eq .runs "own" }}
  {{- $variable := printf "TOKEN_%s" (.name | upper | replace "-" "_") }}
  {{- $services = append $services (dict "name" .name "role" .component "address" .address "tls" (.values.tls | default false) "tokenVariable" $variable) }}
  {{ $variable }}: {{ include "isoline.secretKey" (list $.root .id) }}
  {{- end }}
  {{- end }}
  SERVICES: {{ toJson $services | quote }}
  ADDRESS_PATTERN: {{ include "isoline.host" (list .root "ROLE-NAME") }}:{{ (.root.Files.Get "topology.yaml" | fromYaml).strategy.port }}
mounts:
  {{- include "isoline.files" . | nindent 2 }}
  {{- include "isoline.client.mounts" . | nindent 2 }}
pod: { restartPolicy: Never }
{{- end }}

{{/* The image's entry point makes the user when the volume is empty. The URL is for record.sh. */}}
{{- define "isoline.container.mongodb" -}}
user: 999
args: [--dbpath, /data/db, --bind_ip, 0.0.0.0, --port, {{ quote .port }}, --auth, --nounixsocket, --quiet]
env:
  MONGO_INITDB_ROOT_USERNAME: isoline
  MONGO_INITDB_ROOT_PASSWORD: {{ include "isoline.secretKey" (list .root "mongodb-password") }}
  {{- include "isoline.url.mongodb" (list .root (printf "127.0.0.1:%v" .port)) | nindent 2 }}
shared: {{ pick .root.Values.env "ISOLINE_MONGODB_DATABASE" | toJson }}
probe: { tcpSocket: { port: {{ .port }} } }
mounts:
  - { name: data, path: /data/db }
  {{- include "isoline.files" . | nindent 2 }}
pod: { terminationGracePeriodSeconds: 120 }
{{- end }}

{{- define "isoline.container.nats" -}}
args: [--config, /etc/isoline/files/nats.conf, --addr, 0.0.0.0, --port, {{ quote .port }}, --http_port, "8222", --jetstream, --store_dir, /data]
env:
  NATS_TOKEN: {{ include "isoline.secretKey" (list .root "nats-token") }}
  QUOTED_TOKEN: '"$(NATS_TOKEN)"'
ports: { monitor: 8222 }
probe: { httpGet: { path: /healthz, port: 8222 } }
mounts:
  - { name: data, path: /data }
  {{- include "isoline.files" . | nindent 2 }}
{{- end }}

{{/* These two take the root and an address. The kubelet fills the secret in. */}}
{{- define "isoline.url.mongodb" -}}
MONGODB_PASSWORD: {{ include "isoline.secretKey" (list (first .) "mongodb-password") }}
ISOLINE_MONGODB_URL: mongodb://isoline:$(MONGODB_PASSWORD)@{{ last . }}/?authSource=admin
{{- end }}

{{- define "isoline.url.nats" -}}
NATS_TOKEN: {{ include "isoline.secretKey" (list (first .) "nats-token") }}
ISOLINE_NATS_URL: nats://$(NATS_TOKEN)@{{ last . }}
{{- end }}

{{/* A client of the gateway gets the certificate authority, and not the key. */}}
{{- define "isoline.client.env" -}}
ISOLINE_SERVER: {{ .parts.gateway.address }}
ISOLINE_TOKEN: {{ include "isoline.secretKey" (list .root "token") }}
{{- if .root.Values.tls.secret }}
ISOLINE_TLS_CA: /etc/isoline/tls/ca.crt
{{- end }}
{{- end }}

{{- define "isoline.client.mounts" -}}
{{- with .root.Values.tls.secret -}}
- { name: tls, path: /etc/isoline/tls, source: { secret: { secretName: {{ quote . }}, items: [{ key: ca.crt, path: ca.crt }] } } }
{{- end }}
{{- end }}

{{- define "isoline.files" -}}
- { name: files, path: /etc/isoline/files, source: { configMap: { name: {{ include "isoline.prefix" .root }} } } }
{{- end }}
