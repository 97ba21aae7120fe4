import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import {
  context,
  propagation,
  SpanKind,
  SpanStatusCode,
  type Attributes,
  type Span,
} from '@opentelemetry/api';
import { SeverityNumber } from '@opentelemetry/api-logs';
import { SECOND } from '@/lib/platform/duration';
import { urlOf, type Peer } from '../plan';
import { clientSpan, querySpan } from './attributes';
import { connectShop } from './database';
import { around, UpstreamError, type Kit, type Method } from './kit';
import type { Launch } from './launch';
import type { Telemetry } from './telemetry';

const CALL_TIMEOUT_MS = 10 * SECOND;

export function markFailed(span: Span, error: Error): void {
  span.recordException(error);
  span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
}

export function createLiveKit({ plan, defects }: Launch, { tracer, logger }: Telemetry): Kit {
  const sql = connectShop(plan.shopDatabaseUrl, 16);

  function inSpan<T>(
    kind: SpanKind,
    named: { name: string; attributes?: Attributes },
    act: (span: Span) => Promise<T>,
  ) {
    return tracer.startActiveSpan(named.name, { kind, attributes: named.attributes }, async (span) => {
      try {
        return await act(span);
      } catch (error) {
        markFailed(span, error as Error);
        throw error;
      } finally {
        span.end();
      }
    });
  }

  async function send<T>(span: Span, peer: Peer, method: Method, path: string): Promise<T> {
    const headers = {};
    propagation.inject(context.active(), headers);
    const sent = request(urlOf(plan, peer) + path, { method, headers, timeout: CALL_TIMEOUT_MS });
    sent.on('timeout', () => sent.destroy(new Error(`${peer} did not answer in time`)));
    const [answer] = (await once(sent.end(), 'response')) as [IncomingMessage];
    const body = await text(answer);
    span.setAttribute('http.response.status_code', answer.statusCode!);
    if (answer.statusCode !== 200) throw new UpstreamError(`${peer} answered ${answer.statusCode}`);
    return JSON.parse(body) as T;
  }

  return {
    call: (peer, method, path) =>
      inSpan(SpanKind.CLIENT, clientSpan(plan, peer, method, path), (span) => send(span, peer, method, path)),
    query: <Row>(statement: string, ...values: (string | number)[]) =>
      inSpan(SpanKind.CLIENT, querySpan(plan, statement), async () => [
        ...(await sql.unsafe<Row[]>(statement, values)),
      ]),
    work: (name, usualMs) => inSpan(SpanKind.INTERNAL, { name }, () => delay(around(usualMs, Math.random))),
    log: (level, body, attributes) =>
      logger.emit({ severityText: level, severityNumber: SeverityNumber[level], body, attributes }),
    random: Math.random,
    isBadRelease: defects.includes('bug'),
  };
}
