{{- include "isoline.eachPart" (list . "isoline.deployment") }}

{{- define "isoline.deployment" }}
{{- if .isDeployed }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  {{- /* A number here would undo the autoscaler's at each upgrade. */}}
  {{- if not .values.autoscaling.enabled }}
  replicas: {{ .values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "isoline.selector" . | nindent 6 }}
  template: {{- include "isoline.pod" . | nindent 4 }}
{{- end }}
{{- end }}
