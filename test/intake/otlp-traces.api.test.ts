import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { beforeAll, expect, test } from 'vitest';
import { projects } from '@/lib/access/schema';
import { db } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { readEndpoints } from '@/lib/traces/rollups/read';
import { useKogut } from '../support/kogut';
import { readTrace, exportOf, newTraceId, protobufOf, span } from '../traces/support';

const kogut = useKogut({ worker: false });
let credentials;
let projectIds;
beforeAll(async () => {
  ({ credentials } = await kogut.token('agent'));
  projectIds = (await db().select().from(projects)).map(({ id }) => id);
});

const post = (type, body) =>
  fetch(`${kogut.web.nextUrl()}/v1/traces`, {
    method: 'POST',
    headers: { 'content-type': type, ...credentials },
    body,
  });

test.each([
  ['protobuf', ProtobufExporter, 'gzip'],
  ['json', JsonExporter, 'none'],
])('the SDK exports in %s', async (encoding, Exporter, compression) => {
  const exporter = new Exporter({
    url: `${kogut.web.nextUrl()}/v1/traces`,
    headers: credentials,
    compression,
  });
  const provider = new NodeTracerProvider({
    resource: resourceFromAttributes({ 'service.name': encoding }),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  const tracer = provider.getTracer('shop');
  const startTime = Date.now() - 1000;
  const attributes = { 'url.path': '/carts/12', sizes: [1, 2.5], 'http.request.header.cookie': ['a=b'] };
  const root = tracer.startSpan('GET', { kind: SpanKind.SERVER, startTime, attributes });
  const child = tracer.startSpan(
    'query',
    { kind: SpanKind.CLIENT, startTime: startTime + 5, links: [{ context: root.spanContext() }] },
    trace.setSpan(context.active(), root),
  );
  child.recordException(new RangeError('no stock'));
  child.setStatus({ code: SpanStatusCode.ERROR, message: 'no stock' }).end(startTime + 25);
  await provider.forceFlush();
  root.end(startTime + 30);
  await provider.shutdown();

  const { traceId, spanId } = root.spanContext();
  const spans = await readTrace(projectIds, traceId);
  expect(spans).toMatchObject([
    {
      id: spanId,
      parentId: null,
      kind: 'server',
      endpoint: 'GET /carts/{id}',
      start: startTime,
      durationMs: 30,
    },
    {
      parentId: spanId,
      kind: 'client',
      failed: true,
      statusMessage: 'no stock',
      events: [{ name: 'exception', attributes: { 'exception.type': 'RangeError' } }],
      links: [{ traceId, spanId }],
    },
  ]);
  expect(spans[0].attributes).toEqual({ 'url.path': '/carts/12', sizes: [1, 2.5] });
});

test('a request that is partly refused and then sent again counts once', async () => {
  const traceId = newTraceId();
  const body = JSON.stringify(
    exportOf([span({ name: 'resent', traceId: traceId.toUpperCase() }), span({ id: '' })]),
  );
  for (const response of await Promise.all([0, 1, 2].map(() => post('application/json', body)))) {
    expect(await response.json()).toEqual({
      partialSuccess: {
        rejectedSpans: '1',
        errorMessage: expect.stringContaining('a span id must be 8 bytes'),
      },
    });
  }
  expect(await readTrace(projectIds, traceId)).toHaveLength(1);
  const range = { from: Date.now() - HOUR, to: Date.now() };
  expect(await readEndpoints(projectIds, range, { endpoint: 'resent' })).toMatchObject([
    { tally: { count: 1 } },
  ]);
});

test('a request that is cut short is refused whole', async () => {
  const sent = [span(), span()];
  expect((await post('application/x-protobuf', protobufOf(sent).subarray(0, -9))).status).toBe(400);
  expect(await readTrace(projectIds, sent[0].traceId)).toEqual([]);
});
