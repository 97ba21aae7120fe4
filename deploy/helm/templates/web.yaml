apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
  labels: {{- include "kogut.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.web.replicas }}
  selector:
    matchLabels:
      {{- include "kogut.labels" . | nindent 6 }}
      app.kubernetes.io/component: web
  template:
    metadata:
      labels:
        {{- include "kogut.labels" . | nindent 8 }}
        app.kubernetes.io/component: web
    spec:
      {{- include "kogut.pod" . | nindent 6 }}
      volumes: [{ name: tmp, emptyDir: {} }]
      containers:
        - name: web
          args: [web, --host, 0.0.0.0, --port, '3000']
          ports: [{ name: http, containerPort: 3000 }]
          # Not /healthz: without a worker or the database, web must still serve the status page.
          readinessProbe: { tcpSocket: { port: http }, periodSeconds: 5 }
          # Requests still arrive for a moment after a pod has left its Service.
          lifecycle: { preStop: { exec: { command: [sleep, '5'] } } }
          resources: {{ toJson .Values.web.resources }}
          volumeMounts: [{ name: tmp, mountPath: /tmp }]
          {{- include "kogut.container" . | nindent 10 }}
            {{- include "kogut.serverEnv" . | nindent 12 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-web
  labels: {{- include "kogut.labels" . | nindent 4 }}
spec:
  ports: [{ name: http, port: 80, targetPort: http }]
  selector:
    {{- include "kogut.labels" . | nindent 4 }}
    app.kubernetes.io/component: web
