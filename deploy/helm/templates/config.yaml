apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-config
  labels: {{- include "kogut.labels" . | nindent 4 }}
data: {{- dict "kogut.toml" (include "kogut.toml" .) | toYaml | nindent 2 }}
