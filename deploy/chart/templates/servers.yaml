{{- include "isoline.eachPart" (list . "isoline.server") }}

{{- define "isoline.server" }}
{{- if .values.storage }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ .fullName }}
  selector:
    matchLabels: {{- include "isoline.selector" . | nindent 6 }}
  template: {{- include "isoline.pod" . | nindent 4 }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ .values.storage.size }} }
{{- end }}
{{- end }}
