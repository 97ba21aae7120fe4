{{- if .Values.ingress.enabled }}
{{- $hosts := prepend .Values.ingress.extraHosts (include "kogut.url" . | urlParse).hostname }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ quote .Release.Name }}
  labels: {{- include "kogut.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls: [{ secretName: {{ quote . }}, hosts: {{ toJson $hosts }} }]
  {{- end }}
  rules:
    {{- range $hosts }}
    - host: {{ quote . }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: {{ $.Release.Name }}-web, port: { name: http } } }
    {{- end }}
{{- end }}
