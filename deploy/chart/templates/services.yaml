{{- include "isoline.eachPart" (list . "isoline.service") }}

{{/*
A virtual address would pin each gRPC connection to one pod. A headless Service gives a caller every
pod's address; it calls them in turn, and looks again every ten seconds.
*/}}
{{- define "isoline.service" }}
{{- if and .port (ne .component "runner") }}
apiVersion: v1
kind: Service
metadata: {{- include "isoline.metadata" . | nindent 2 }}
spec:
  {{- if .isPublic }}
  type: {{ .values.serviceType }}
  {{- else }}
  clusterIP: None
  {{- end }}
  selector: {{- include "isoline.selector" . | nindent 4 }}
  ports:
    - { name: main, port: {{ .port }}, targetPort: main }
{{- end }}
{{- end }}
