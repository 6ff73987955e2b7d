apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "isoline.prefix" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "isoline.releaseLabels" . | nindent 4 }}
data: {{- (.Files.Glob "files/*").AsConfig | nindent 2 }}
