# Before any pod is replaced, so that a migration that fails leaves the old release running.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migrate
  labels: {{- include "kogut.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "kogut.labels" . | nindent 8 }}
        app.kubernetes.io/component: migrate
    spec:
      {{- include "kogut.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          args: [migrate]
          resources: {{ toJson .Values.worker.resources }}
          {{- include "kogut.container" . | nindent 10 }}
