{{/* Short enough for "-evaluator-" and a name of 24 characters to fit into a DNS label. */}}
{{- define "isoline.prefix" -}}
{{- $name := .Release.Name | replace "." "-" }}
{{- if not (contains "isoline" $name) }}{{ $name = printf "%s-isoline" $name }}{{ end }}
{{- if gt (len $name) 28 }}{{ $name = printf "%s-%s" (trunc 19 $name) (sha256sum $name | trunc 8) }}{{ end }}
{{- $name }}
{{- end }}

{{/* Takes the root and a part's id. The pod's search path adds the cluster's domain. */}}
{{- define "isoline.host" -}}
{{ include "isoline.prefix" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{- define "isoline.secret" -}}
{{ .Values.existingSecret | default (include "isoline.prefix" .) }}
{{- end }}

{{/* Takes the root and a key of the release's Secret, and gives a variable's source. */}}
{{- define "isoline.secretKey" -}}
{ secretKeyRef: { name: {{ include "isoline.secret" (first .) | quote }}, key: {{ last . }} } }
{{- end }}

{{- define "isoline.releaseLabels" -}}
app.kubernetes.io/part-of: isoline
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* These two take a part, with the root in it. */}}
{{- define "isoline.selector" -}}
{{ include "isoline.releaseLabels" .root }}
app.kubernetes.io/component: {{ .component }}
app.kubernetes.io/name: {{ .name | quote }}
{{- end }}

{{- define "isoline.metadata" -}}
name: {{ .fullName }}
namespace: {{ .root.Release.Namespace | quote }}
labels: {{- include "isoline.selector" . | nindent 2 }}
{{- end }}
