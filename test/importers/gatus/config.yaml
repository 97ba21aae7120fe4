metrics: true
ui:
  header: Acme
maintenance:
  start: 23:00
  duration: 1h30m
  timezone: Europe/Copenhagen
  every: [Monday, Thursday]
alerting:
  slack:
    webhook-url: $SLACK_URL
    default-alert: { failure-threshold: 5 }
    overrides:
      - group: jobs
        webhook-url: https://hooks.slack.com/services/T1/B1/jobs
  telegram:
    token: ${BOT_TOKEN}
    id: ${CHAT_ID}
  email:
    from: gatus@acme.test
    to: ops@acme.test,dev@acme.test
    host: smtp.acme.test
    port: 465
    password: pa$$word
  twilio:
    sid: AC1

defaults: &defaults
  group: core
  interval: 30s
  client: { timeout: 5s }
  alerts:
    - type: slack

endpoints:
  - <<: *defaults
    name: api
    url: https://${API_HOST}/health
    headers:
      Authorization: Bearer ${API_TOKEN}
    conditions:
      - '[STATUS] >= 200'
      - '[STATUS] < 300'
      - '[BODY].db.ok == true'
      - '[BODY].version != 1'
      - '[RESPONSE_TIME] < 800'
  - <<: *defaults
    name: graph
    url: https://graph.acme.test/
    method: POST
    graphql: true
    body: '{ users { id } }'
    enabled: false
    conditions: ['len([BODY].data.users) > 0']
  - name: shop
    url: https://shop.acme.com
    interval: 1h
    client: { insecure: true, ignore-redirect: true }
    conditions: ['[STATUS] == any(200, 301)', '[DOMAIN_EXPIRATION] > 720h']
    alerts:
      - { type: telegram, failure-threshold: 1 }
      - { type: email, provider-override: { to: shop@acme.test } }
      - { type: twilio }
    maintenance-windows:
      - { start: '02:00', duration: 30m }
  - name: zone
    url: 192.0.2.53
    dns: { query-name: acme.test., query-type: A }
    conditions: ['[DNS_RCODE] == NOERROR', '[BODY] == 192.0.2.1']
  - { name: cache, url: 'tcp://cache.acme.test:6379', conditions: ['[CONNECTED] == true'] }
  - { name: router, url: 'icmp://192.0.2.1', conditions: ['[CONNECTED] == true'] }
  - { name: mail, url: 'starttls://smtp.acme.test:587', conditions: ['[CERTIFICATE_EXPIRATION] > 48h'] }
  - { name: closed, url: 'tcp://acme.test:23', conditions: ['[CONNECTED] == false'] }
  - { name: game, url: 'udp://acme.test:27015', conditions: ['[CONNECTED] == true'] }
  - { name: slow, url: 'https://acme.test', interval: soon }

external-endpoints:
  - name: Nightly backup
    group: jobs
    token: ${JOB_TOKEN}
    heartbeat: { interval: 25h }
    alerts:
      - type: slack
