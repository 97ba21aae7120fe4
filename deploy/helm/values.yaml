# Required. Build the Dockerfile, push it to your registry and name it here, with its tag.
image: ''
imagePullSecrets: []

# Required. Where people reach kogut, such as https://kogut.acme.test.
url: ''

database:
  # A Secret of yours that holds DATABASE_URL.
  urlSecret: { name: kogut-database, key: url }
  # The same for DATABASE_DIRECT_URL, when the first leads to a pooler.
  directUrlSecret: {}

# Holds KOGUT_SECRET. Without a name it is RELEASE-secret.
secret: { name: '', key: secret }

# Makes `secret` and each `keySecret` when missing. Turn it off wherever the chart is rendered without
# the cluster, as by `helm template` or Argo CD: there each rendering would make new values.
generateSecrets: true

# kogut's service accounts, not those of Kubernetes.
serviceAccounts: []
#  - name: claude-agent
#    role: viewer
#    projects: [shop]
#    apiKeys:
#      - description: production investigations
#        keySecret: { name: kogut-claude-agent, key: api-key }

# The text of kogut.toml. Give secrets as ${NAME}, from `env` or `envFrom`.
config: ''
env: []
envFrom: []

web:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 256Mi }

worker:
  replicas: 1
  resources:
    requests: { cpu: 100m, memory: 256Mi }

nodeSelector: {}
tolerations: []

ingress:
  enabled: false
  className: ''
  annotations: {}
  # Besides the host of `url`, such as the status page's domain.
  extraHosts: []
  tlsSecretName: ''
