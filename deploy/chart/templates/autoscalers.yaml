{{- include "isoline.eachPart" (list . "isoline.autoscaler") }}

{{- define "isoline.autoscaler" }}
{{- if and .isDeployed .values.autoscaling.enabled }}
{{- $fewest := int .values.replicas }}
{{- $most := int .values.autoscaling.maxReplicas }}
{{- if or (lt $fewest 1) (gt $fewest $most) }}
{{- fail (printf "%s autoscales, so its replicas must be from 1 to autoscaling.maxReplicas (%d), and not %d." .name $most $fewest) }}
{{- end }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ .fullName }} }
  minReplicas: {{ $fewest }}
  maxReplicas: {{ $most }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .values.autoscaling.cpuUtilization }} }
{{- end }}
{{- end }}
