# Needs a .env beside it: see docs/containers.md.
name: kogut

x-kogut: &kogut
  build: ..
  pull_policy: build
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://kogut:${POSTGRES_PASSWORD}@postgres:5432/kogut?prepare=true
    KOGUT_SECRET: ${KOGUT_SECRET:?make one with openssl rand -hex 32}
    KOGUT_PUBLIC_URL: ${KOGUT_PUBLIC_URL:-http://localhost:3000}
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 30s

services:
  web:
    <<: *kogut
    command: [web, --host, 0.0.0.0]
    ports: ['${KOGUT_LISTEN:-127.0.0.1:3000}:3000']

  worker:
    <<: *kogut
    command: [worker]
    volumes: ['./config:/etc/kogut:ro']
    # It listens on no port. Web's health covers it.
    healthcheck:
      disable: true

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kogut
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kogut]
      interval: 5s
      start_period: 1m

volumes:
  postgres:
