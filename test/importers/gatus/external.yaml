external-endpoints:
  - { name: Nightly backup, group: Jobs, token: potato, heartbeat: { interval: 1h } }
  - { name: sync, group: Jobs, token: potato }
  - { name: zażółć, token: 'a+b/c=' }
