import type { Attributes } from '@opentelemetry/api';
import { handleApi } from '@/lib/root/api';
import { FIRST_PATCH, SERVICES, versionOf, type Plan, type ServiceName } from '../plan';
import { resourceOf } from '../shop/attributes';
import type { ActedLine, ActedSpan, Stage } from './act-out';

const KINDS = { internal: 1, server: 2, client: 3 };
const SEVERITIES = { DEBUG: 5, INFO: 9, WARN: 13, ERROR: 17 };
const STATUS_ERROR = 2;
const scope = { name: 'shop' };

export const nanos = (ms: number) => `${Math.round(ms * 1000)}000`;

export const pairs = (attributes: Attributes = {}) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: value } : { stringValue: value },
  }));

function spanOf({ kind, start, end, attributes, error, ...named }: ActedSpan) {
  const exception = error && pairs({ 'exception.type': error.name, 'exception.message': error.message });
  return {
    ...named,
    kind: KINDS[kind],
    startTimeUnixNano: nanos(start),
    endTimeUnixNano: nanos(end),
    attributes: pairs(attributes),
    status: error && { code: STATUS_ERROR, message: error.message },
    events: exception && [{ name: 'exception', timeUnixNano: nanos(end), attributes: exception }],
  };
}

const recordOf = ({ span, ts, level, body, attributes }: ActedLine) => ({
  timeUnixNano: nanos(ts),
  severityText: level,
  severityNumber: SEVERITIES[level],
  body: { stringValue: body },
  attributes: pairs(attributes),
  traceId: span.traceId,
  spanId: span.spanId,
});

export const generatedResource = (service: ServiceName) => ({
  attributes: pairs({ ...resourceOf(service, versionOf(FIRST_PATCH)), 'demo.generated': 'true' }),
});

/** To kogut's own route, in this process. */
export async function postOtlp(
  { kogutUrl }: Plan,
  token: string,
  signal: string,
  body: object,
): Promise<void> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const answer = await handleApi(
    new Request(`${kogutUrl}/v1/${signal}`, { method: 'POST', headers, body: JSON.stringify(body) }),
  );
  const said = await answer.text();
  if (said !== '{}') throw new Error(`kogut refused generated ${signal}: ${said}`);
}

/** Sends what was acted out, and empties the stage. */
export async function exportStage({ plan, exports }: Stage, token: string): Promise<void> {
  const resourceSpans = SERVICES.map((service) => ({
    resource: generatedResource(service),
    scopeSpans: [{ scope, spans: exports[service].spans.splice(0).map(spanOf) }],
  }));
  const resourceLogs = SERVICES.map((service) => ({
    resource: generatedResource(service),
    scopeLogs: [{ scope, logRecords: exports[service].lines.splice(0).map(recordOf) }],
  }));
  await Promise.all([
    postOtlp(plan, token, 'traces', { resourceSpans }),
    postOtlp(plan, token, 'logs', { resourceLogs }),
  ]);
}
