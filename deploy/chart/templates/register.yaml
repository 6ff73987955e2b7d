{{- include "isoline.eachPart" (list . "isoline.register") }}

{{/* Runners read the registry as they go, so a new strategy restarts nothing. */}}
{{- define "isoline.register" }}
{{- if and (eq .runs "register") .parts.gateway.isDeployed }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "isoline.metadata" . | nindent 2 }}
  annotations:
    helm.sh/hook: post-install,post-upgrade,post-rollback
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  activeDeadlineSeconds: 900
  podFailurePolicy:
    rules:
      # Bad input, such as a built-in strategy's name. Another try would end the same way.
      - { action: FailJob, onExitCodes: { operator: In, values: [2] } }
  template: {{- include "isoline.pod" . | nindent 4 }}
{{- end }}
{{- end }}
