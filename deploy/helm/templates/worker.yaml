apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-worker
  labels: {{- include "kogut.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.worker.replicas }}
  selector:
    matchLabels:
      {{- include "kogut.labels" . | nindent 6 }}
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        {{- include "kogut.labels" . | nindent 8 }}
        app.kubernetes.io/component: worker
      annotations:
        checksum/config: {{ include "kogut.toml" . | sha256sum | quote }}
    spec:
      {{- include "kogut.pod" . | nindent 6 }}
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: config, configMap: { name: {{ .Release.Name }}-config } }
      containers:
        - name: worker
          args: [worker, --config, /etc/kogut/kogut.toml]
          resources: {{ toJson .Values.worker.resources }}
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            # By subPath, so that an old pod never reads a new file, whose variables it lacks.
            - { name: config, mountPath: /etc/kogut/kogut.toml, subPath: kogut.toml }
          {{- include "kogut.container" . | nindent 10 }}
            {{- include "kogut.serverEnv" . | nindent 12 }}
            {{- range .Values.serviceAccounts }}
            {{- range .apiKeys }}
            - name: {{ include "kogut.keyVariable" .keySecret }}
              valueFrom: { secretKeyRef: {{ toJson .keySecret }} }
            {{- end }}
            {{- end }}
