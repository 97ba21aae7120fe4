import type { Category } from './fields';

export interface Program {
  type: string;
  category: Category;
}

const PROGRAMS: [name: RegExp, type: string, category: Category][] = [
  [/^(postgres(ql)?|postgis|timescaledb(-ha)?)$/, 'postgres', 'database'],
  [/^pgbouncer$/, 'pgbouncer', 'database'],
  [/^(mysqld?|mariadbd?)$/, 'mysql', 'database'],
  [/^(redis|valkey|keydb)(-server)?$/, 'redis', 'database'],
  [/^mongo(d|db)?$/, 'mongodb', 'database'],
  [/^memcached$/, 'memcached', 'database'],
  [/^(mssql|microsoft\.sql_server)$/, 'mssql', 'database'],
  [/^clickhouse(-server)?$/, 'clickhouse', 'database'],
  [/^(elasticsearch|opensearch)$/, 'elasticsearch', 'database'],
  [/^cassandra$/, 'cassandra', 'database'],
  [/^meilisearch$/, 'meilisearch', 'database'],
  [/^rabbitmq(-server)?$/, 'rabbitmq', 'queue'],
  [/^((cp-)?kafka|redpanda)$/, 'kafka', 'queue'],
  [/^nats(-server)?$/, 'nats', 'queue'],
  [/^nginx$/, 'nginx', 'proxy'],
  [/^caddy$/, 'caddy', 'proxy'],
  [/^traefik$/, 'traefik', 'proxy'],
  [/^haproxy$/, 'haproxy', 'proxy'],
  [/^envoy$/, 'envoy', 'proxy'],
  [/^prometheus$/, 'prometheus', 'monitoring'],
  [/^alertmanager$/, 'alertmanager', 'monitoring'],
  [/^grafana(-server|-oss)?$/, 'grafana', 'monitoring'],
  [/^(otelcol|opentelemetry-collector)(-contrib|-k8s)?$/, 'otel-collector', 'monitoring'],
  [/^node(js|\.js)?$/, 'nodejs', 'application'],
  [/^c?python$/, 'python', 'application'],
  [/^go(lang)?$/, 'go', 'application'],
  [/^(java|openjdk|eclipse-temurin)$/, 'java', 'application'],
  [/^ruby$/, 'ruby', 'application'],
  [/^php$/, 'php', 'application'],
  [/^bun$/, 'bun', 'application'],
  [/^deno$/, 'deno', 'application'],
];

export function programNamed(name: string): Program | undefined {
  const known = PROGRAMS.find(([pattern]) => pattern.test(name.toLowerCase()));
  return known && { type: known[1], category: known[2] };
}

/** `registry:5000/library/postgres:17@sha256:…` is `postgres`. */
export const programInImage = (image: string) => image.replace(/@.*/, '').split('/').at(-1)!.split(':')[0]!;
