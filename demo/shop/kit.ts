import type { Attributes } from '@opentelemetry/api';
import type { Peer } from '../plan';

export type Method = 'GET' | 'POST';
export type Level = 'DEBUG' | 'INFO' | 'WARN' | 'ERROR';

/** All that a route does to the world. Live it is done for real; for history it is acted out on a clock of its own. */
export interface Kit {
  /** Throws unless the answer is below 500. */
  call<T>(peer: Peer, method: Method, path: string): Promise<T>;
  query<Row>(statement: string, ...values: (string | number)[]): Promise<Row[]>;
  /** A step that takes about so long. */
  work(name: string, usualMs: number): Promise<void>;
  log(level: Level, message: string, attributes?: Attributes): void;
  random(): number;
  isBadRelease: boolean;
}

export interface Route {
  method: Method;
  /** May end in `/:id`. */
  pattern: string;
  answer(kit: Kit, id: number): Promise<unknown>;
}

export function findRoute(routes: Route[], method: string, path: string) {
  const pattern = path.replace(/\/\d{1,9}$/, '/:id');
  const route = routes.find((one) => one.method === method && one.pattern === pattern);
  return route && { route, id: Number(path.split('/').at(-1)) };
}

export class UpstreamError extends Error {
  override name = 'UpstreamError';
}

/** Log-normal, with a long tail once in fifty. */
export function around(usual: number, random: () => number): number {
  return usual * Math.exp(0.6 * (random() - random())) * (random() < 0.02 ? 4 : 1);
}

/** Runs a route, and logs how it went. */
export async function serve(kit: Kit, route: Route, id: number, path: string) {
  try {
    const body = await route.answer(kit, id);
    kit.log('INFO', `${route.method} ${path} answered 200`, { 'http.route': route.pattern });
    return { status: 200, body };
  } catch (thrown) {
    const error = thrown as Error;
    kit.log('ERROR', `${route.method} ${path} failed: ${error.name}: ${error.message}`, {
      'http.route': route.pattern,
      'exception.type': error.name,
    });
    return { status: error instanceof UpstreamError ? 502 : 500, error };
  }
}
