FROM node:22-bookworm-slim AS build
WORKDIR /opt/kogut
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -rf .next/cache \
  && mkdir /tmp/kogut \
  && mv package.json node_modules dist drizzle public .next /tmp/kogut

FROM node:22-bookworm-slim
# A plain copy of fping uses unprivileged ICMP sockets, so it also runs with every capability dropped.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates fping tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -m 755 /usr/bin/fping /usr/local/bin/fping \
  && install -d -o node -g node -m 700 /var/lib/kogut \
  && ln -s /opt/kogut/dist/kogut.js /usr/local/bin/kogut
COPY --from=build /tmp/kogut /opt/kogut
ENV KOGUT_DATA=/var/lib/kogut PORT=3000
# kogut.toml is read from here, whenever it exists.
WORKDIR /etc/kogut
# The image's `node`, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "kogut"]
CMD ["start", "--host", "0.0.0.0"]
