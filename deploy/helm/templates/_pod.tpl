{{- define "kogut.labels" -}}
app.kubernetes.io/name: kogut
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "kogut.url" -}}
{{ required "set url to where people reach kogut" .Values.url | trimSuffix "/" }}
{{- end }}

{{- define "kogut.secretName" -}}
{{ .Values.secret.name | default (printf "%s-secret" .Release.Name) }}
{{- end }}

{{- define "kogut.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
  # For ping checks.
  sysctls: [{ name: net.ipv4.ping_group_range, value: '1000 1000' }]
{{- end }}

{{/* Ends within `env`, for the caller to go on. */}}
{{- define "kogut.container" -}}
image: {{ required "set image to the one that you built and pushed" .Values.image | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
envFrom: {{ toJson .Values.envFrom }}
env:
  - name: DATABASE_URL
    valueFrom: { secretKeyRef: {{ toJson .Values.database.urlSecret }} }
  {{- with .Values.database.directUrlSecret }}
  - name: DATABASE_DIRECT_URL
    valueFrom: { secretKeyRef: {{ toJson . }} }
  {{- end }}
  {{- range .Values.env }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "kogut.serverEnv" -}}
- name: KOGUT_PUBLIC_URL
  value: {{ include "kogut.url" . | quote }}
- name: KOGUT_SECRET
  valueFrom:
    secretKeyRef: { name: {{ include "kogut.secretName" . | quote }}, key: {{ quote .Values.secret.key }} }
{{- end }}
