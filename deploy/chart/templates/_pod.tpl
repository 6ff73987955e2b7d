{{/*
The pod template of a part, which meets Pod Security "restricted". It holds nothing that follows
the chart's version or another strategy, so an upgrade restarts only what it changes.
*/}}
{{- define "isoline.pod" -}}
{{- $container := include (printf "isoline.container.%s" .runs) . | fromYaml }}
{{- with $container.Error }}{{ fail . }}{{ end }}
{{- $values := .values }}
{{- $image := $values.image | default .root.Values.image | required "Set image to the one that you built from deploy/Dockerfile." }}
{{- $user := $values.user | default $container.user | default 1000 | int64 }}
{{- $mounts := append ($container.mounts | default list) (dict "name" "tmp" "path" "/tmp" "source" (dict "emptyDir" dict)) -}}
metadata:
  labels:
    {{- include "isoline.selector" . | nindent 4 }}
    {{- with splitList "@" $image | first | regexFind ":[\\w.-]+$" | trunc 63 | trimAll ":_.-" }}
    app.kubernetes.io/version: {{ quote . }}
    {{- end }}
  {{- with merge dict $values.podAnnotations ($container.annotations | default dict) }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  automountServiceAccountToken: false
  # Links would define variables such as ISOLINE_GATEWAY_PORT, which read as misspelt settings.
  enableServiceLinks: false
  {{- with $container.pod }}{{ toYaml . | nindent 2 }}{{ end }}
  {{- range $key, $value := set (pick $values "nodeSelector" "tolerations" "affinity") "imagePullSecrets" .root.Values.imagePullSecrets }}
  {{- with $value }}
  {{ $key }}: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  {{- if .isDeployed }}
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels: {{- include "isoline.selector" . | nindent 10 }}
  {{- end }}
  securityContext:
    runAsNonRoot: true
    runAsUser: {{ $user }}
    runAsGroup: {{ $user }}
    fsGroup: {{ $user }}
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: {{ .component }}
      image: {{ quote $image }}
      imagePullPolicy: {{ $values.imagePullPolicy }}
      {{- with merge (pick $values "command" "args") (pick $container "command" "args") }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      env: {{- include "isoline.env" (list $container.env $container.shared $values.env) | trim | nindent 8 }}
      {{- if .port }}
      ports:
        - { name: main, containerPort: {{ .port }} }
        {{- range $name, $port := $container.ports }}
        - { name: {{ $name }}, containerPort: {{ $port }} }
        {{- end }}
      {{- include "isoline.probes" $container.probe | nindent 6 }}
      {{- end }}
      {{- if .isPublic }}
      # Calls still arrive until every node has heard that the pod is going.
      lifecycle: { preStop: { sleep: { seconds: 5 } } }
      {{- end }}
      resources: {{- toYaml $values.resources | nindent 8 }}
      terminationMessagePolicy: FallbackToLogsOnError
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        {{- range $mounts }}
        - { name: {{ .name }}, mountPath: {{ .path }} }
        {{- end }}
        {{- with $values.volumeMounts }}{{ toYaml . | nindent 8 }}{{ end }}
  volumes:
    {{- range $mounts }}
    {{- if .source }}
    - {{ set .source "name" .name | toJson }}
    {{- end }}
    {{- end }}
    {{- with $values.volumes }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}

{{/* Takes maps of variables, of which later ones win. Sources come first, so that a text can refer to one as $(NAME). */}}
{{- define "isoline.env" -}}
{{- $all := dict }}
{{- range . }}{{ range $name, $value := . }}{{ $_ := set $all $name $value }}{{ end }}{{ end }}
{{- range $name, $value := $all }}
{{- if kindIs "map" $value }}
- { name: {{ quote $name }}, valueFrom: {{ toJson $value }} }
{{- end }}
{{- end }}
{{- range $name, $value := $all }}
{{- if not (kindIs "map" $value) }}
- { name: {{ quote $name }}, value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }} }
{{- end }}
{{- end }}
{{- end }}

{{/*
Takes a probe's action. A start may take ten minutes, since a service listens only once MongoDB
answers. A pod is restarted after six minutes of silence, since one batch may compute for five.
*/}}
{{- define "isoline.probes" -}}
startupProbe: {{ merge (dict "periodSeconds" 2 "timeoutSeconds" 2 "failureThreshold" 300) . | toJson }}
readinessProbe: {{ merge (dict "periodSeconds" 10 "timeoutSeconds" 5 "failureThreshold" 3) . | toJson }}
livenessProbe: {{ merge (dict "periodSeconds" 30 "timeoutSeconds" 10 "failureThreshold" 12) . | toJson }}
{{- end }}
