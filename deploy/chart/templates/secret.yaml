{{- if not .Values.existingSecret }}
{{- $name := include "isoline.secret" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $keys := list "token" "dashboard-token" "mongodb-password" "nats-token" }}
{{- range include "isoline.parts" . | fromJson }}
{{- if eq .runs "own" }}{{ $keys = append $keys .id }}{{ end }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "isoline.releaseLabels" . | nindent 4 }}
  annotations:
    # MongoDB's volume outlives the release, and opens only with this password.
    helm.sh/resource-policy: keep
data:
  {{- range $keys }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 48 | b64enc) }}
  {{- end }}
{{- end }}
