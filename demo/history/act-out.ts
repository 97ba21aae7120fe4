import type { Attributes } from '@opentelemetry/api';
import { BANK, type Peer, type Plan, type ServiceName } from '../plan';
import { clientSpan, querySpan, serverSpan } from '../shop/attributes';
import { around, findRoute, serve, UpstreamError, type Kit, type Level, type Method } from '../shop/kit';
import { BANK_MS, ROUTES } from '../shop/routes';

/** As measured live on a quiet machine. */
const USUAL_MS = { hop: 0.9, query: 1.5, timer: 0.8 };

interface Named {
  name: string;
  attributes?: Attributes;
}

export interface ActedSpan extends Named {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  kind: 'internal' | 'server' | 'client';
  start: number;
  end: number;
  error?: Error;
}

export interface ActedLine {
  span: ActedSpan;
  ts: number;
  level: Level;
  body: string;
  attributes?: Attributes;
}

export interface Stage {
  plan: Plan;
  random: () => number;
  rowsOf(statement: string, values: (string | number)[]): Promise<unknown[]>;
  /** What each service would have exported. */
  exports: Record<ServiceName, { spans: ActedSpan[]; lines: ActedLine[] }>;
  /** Whether the bank refuses the request in hand. */
  isBankDown: boolean;
}

const idOf = (words: number, random: () => number) =>
  Array.from({ length: words }, () =>
    Math.floor(random() * 2 ** 16 + 2 ** 16)
      .toString(16)
      .slice(1),
  ).join('');

/** Runs a service's real route without waiting for anything, and notes the spans and lines it would leave. */
export async function actOut(
  stage: Stage,
  service: ServiceName,
  [method, path]: [Method, string],
  start: number,
  parent?: ActedSpan,
): Promise<{ status: number; body: unknown; end: number }> {
  const { plan, random } = stage;
  const { spans, lines } = stage.exports[service];
  const traceId = parent?.traceId ?? idOf(8, random);
  let clock = start;

  function open(kind: ActedSpan['kind'], named: Named, under: ActedSpan | undefined, usualMs = 0): ActedSpan {
    const ids = { traceId, spanId: idOf(4, random), parentSpanId: under?.spanId };
    const span = { ...named, ...ids, kind, start: clock, end: clock + around(usualMs, random) };
    spans.push(span);
    return span;
  }
  const { route, id } = findRoute(ROUTES[service], method, path)!;
  const request = open('server', serverSpan(route, path), parent);

  async function reach(peer: Peer, asked: [Method, string], span: ActedSpan) {
    if (peer !== BANK) return actOut(stage, peer, asked, span.end, span);
    return { status: stage.isBankDown ? 503 : 200, body: true, end: span.end + around(BANK_MS, random) };
  }

  const kit: Kit = {
    async call<T>(peer: Peer, method: Method, path: string) {
      const span = open('client', clientSpan(plan, peer, method, path), request, USUAL_MS.hop);
      const { status, body, end } = await reach(peer, [method, path], span);
      span.end = end + around(USUAL_MS.hop, random);
      span.attributes!['http.response.status_code'] = status;
      // Calls that were started together end with the slowest.
      clock = Math.max(clock, span.end);
      if (status === 200) return body as T;
      throw (span.error = Object.assign(new UpstreamError(`${peer} answered ${status}`), {
        stack: undefined,
      }));
    },
    query<Row>(statement: string, ...values: (string | number)[]) {
      clock = open('client', querySpan(plan, statement), request, USUAL_MS.query).end;
      return stage.rowsOf(statement, values) as Promise<Row[]>;
    },
    work(name, usualMs) {
      clock = open('internal', { name }, request, usualMs + USUAL_MS.timer).end;
      return Promise.resolve();
    },
    log: (level, body, attributes) => void lines.push({ span: request, ts: clock, level, body, attributes }),
    random,
    isBadRelease: false,
  };

  const { status, body, error } = await serve(kit, route, id, path);
  Object.assign(request, { end: clock + 0.1, error });
  request.attributes!['http.response.status_code'] = status;
  return { status, body, end: request.end };
}
