import { hostname } from 'node:os';
import { BANK, DATABASE_SERVICE, LOOPBACK, type Peer, type Plan, type ServiceName } from '../plan';
import type { Method, Route } from './kit';

// Live and generated telemetry both take their names from here, so they fall into the same groups.

export const resourceOf = (service: ServiceName, version: string) => ({
  'service.name': service,
  'service.version': version,
  'service.instance.id': `${service}-1`,
  'deployment.environment.name': 'production',
  'host.name': hostname(),
  'process.runtime.name': 'nodejs',
  'telemetry.sdk.language': 'nodejs',
});

export const serverSpan = ({ method, pattern }: Route, path: string) => ({
  name: `${method} ${pattern}`,
  attributes: {
    'http.request.method': method,
    'http.route': pattern,
    'url.path': path,
    'url.scheme': 'http',
  },
});

export function clientSpan({ ports }: Plan, peer: Peer, method: Method, path: string) {
  const address = peer === BANK ? BANK : LOOPBACK;
  return {
    name: `${method} ${path.replace(/\d+$/, ':id')}`,
    attributes: {
      'http.request.method': method,
      'url.full': `http://${address}:${ports[peer]}${path}`,
      'server.address': address,
      'server.port': ports[peer],
      ...(peer !== BANK && { 'peer.service': peer }),
    },
  };
}

export function querySpan({ shopDatabaseUrl }: Plan, statement: string) {
  const operation = statement.split(' ')[0]!.toUpperCase();
  const table = /\b(?:from|into) (\w+)/.exec(statement)![1]!;
  return {
    name: `${operation} ${table}`,
    attributes: {
      'db.system.name': 'postgresql',
      'db.namespace': 'shop',
      'db.operation.name': operation,
      'db.collection.name': table,
      'db.query.text': statement,
      'server.address': LOOPBACK,
      'server.port': Number(new URL(shopDatabaseUrl).port),
      'peer.service': DATABASE_SERVICE,
    },
  };
}
