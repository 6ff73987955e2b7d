{{- include "isoline.eachPart" (list . "isoline.policy") }}

{{/* Whatever a part's policy does not name is closed to it, in both directions. */}}
{{- define "isoline.policy" }}
{{- $values := .root.Values }}
{{- if $values.networkPolicy.enabled }}
{{- $topology := .root.Files.Get "topology.yaml" | fromYaml }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "isoline.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- $ingress := list }}
  {{- range $caller, $entry := $topology }}
  {{- if has $.component $entry.calls }}
  {{- $ingress = append $ingress (list (include "isoline.peers" (list $.root $caller) | fromYamlArray) $.port) }}
  {{- end }}
  {{- end }}
  {{- if .isPublic }}
  {{- $ingress = append $ingress (list $values.networkPolicy.clients .port) }}
  {{- end }}
  {{- if and (eq .runs "service") $values.observability.metrics.enabled }}
  {{- $ingress = append $ingress (list $values.observability.metrics.scrapers $values.observability.metrics.port) }}
  {{- end }}
  ingress:
    {{- /* To Kubernetes, a rule with no peers admits everyone. */}}
    {{- range $ingress }}
    {{- if first . }}
    - from: {{ first . | toJson }}
      ports: [{ port: {{ last . }} }]
    {{- end }}
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- range .calls }}
    {{- $external := dig . "external" dict $values.AsMap }}
    {{- if not $external.secret }}
    - to: {{ include "isoline.peers" (list $.root .) | fromYamlArray | toJson }}
      ports: [{ port: {{ (get $topology .).port }} }]
    {{- else if $external.egress }}
    {{- toYaml $external.egress | nindent 4 }}
    {{- end }}
    {{- end }}
    {{- if and (eq .runs "service") $values.observability.traces.endpoint }}
    {{- $url := urlParse $values.observability.traces.endpoint }}
    - ports: [{ port: {{ regexFind ":\\d+$" $url.host | trimPrefix ":" | default (ternary 443 80 (eq $url.scheme "https")) }} }]
    {{- end }}
    {{- with .values.egress }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}
{{- end }}

{{/* Takes the root and a component. It names no single strategy, so a new one changes no policy but its own. */}}
{{- define "isoline.peers" -}}
- podSelector:
    matchLabels:
      {{- include "isoline.releaseLabels" (first .) | nindent 6 }}
      app.kubernetes.io/component: {{ last . }}
{{- end }}
