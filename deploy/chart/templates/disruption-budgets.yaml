{{- include "isoline.eachPart" (list . "isoline.budget") }}

{{/* One pod at a time, which never blocks a drain, not even of a lone replica. */}}
{{- define "isoline.budget" }}
{{- if .isDeployed }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "isoline.selector" . | nindent 6 }}
{{- end }}
{{- end }}
