import { ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { OTLPLogExporter as JsonExporter } from '@opentelemetry/exporter-logs-otlp-http';
import { OTLPLogExporter as ProtobufExporter } from '@opentelemetry/exporter-logs-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import { beforeAll, expect, test } from 'vitest';
import { protobufFromJson } from '@/lib/intake/otlp/from-json';
import { LOGS_EXPORT } from '@/lib/intake/otlp/logs/messages';
import { DAY, HOUR } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';
import { logsExport, sendLogs } from './send';

const kogut = useKogut({ worker: false });
let agent;
beforeAll(async () => void (agent = await kogut.token('agent')));

const ask = (path, query) => kogut.admin.get(`/api/v1/logs${path}?${new URLSearchParams(query)}`);
const find = async (query) => (await ask('', query)).body.entries;
const bodies = async (query) => (await find(query)).map(({ body }) => body);
const sendTo = (service, lines) =>
  sendLogs(
    agent,
    lines.map((line) => ({ service, ...line })),
  );
const sendBytes = (body) =>
  fetch(`${kogut.web.nextUrl()}/v1/logs`, {
    method: 'POST',
    headers: { ...agent.credentials, 'content-type': 'application/x-protobuf' },
    body,
  });

test.each([
  ['protobuf', ProtobufExporter, 'gzip', 'a'],
  ['json', JsonExporter, 'none', 'b'],
])('the SDK exports in %s', async (service, Exporter, compression, digit) => {
  const exporter = new Exporter({
    url: `${kogut.web.nextUrl()}/v1/logs`,
    headers: agent.credentials,
    compression,
  });
  const provider = new LoggerProvider({
    resource: resourceFromAttributes({ 'service.name': service, 'process.pid': 7 }),
    processors: [new BatchLogRecordProcessor({ exporter })],
  });
  const [traceId, spanId] = [digit.repeat(32), digit.repeat(16)];
  const logger = provider.getLogger('shop');
  logger.emit({
    timestamp: new Date(Date.now() - 3 * DAY),
    severityNumber: 18,
    body: 'Card declined for order 7',
    attributes: { 'order.id': 7, tags: ['a', 'b'], ratio: 0.5 },
    context: trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags: 1 }),
  });
  logger.emit({ body: { msg: 'paid', total: 12 }, severityText: 'Warn' });
  logger.emit({ eventName: 'cart.emptied' });
  await provider.shutdown();

  expect(await find({ traceId: traceId.toUpperCase() })).toMatchObject([
    {
      service,
      spanId,
      severity: 'error',
      body: 'Card declined for order 7',
      attributes: { 'order.id': 7, tags: ['a', 'b'], ratio: 0.5, 'otel.scope.name': 'shop' },
      resource: { 'service.name': service, 'process.pid': 7 },
    },
  ]);
  expect(await find({ service })).toMatchObject([
    { body: 'cart.emptied', severity: null, traceId: null, attributes: { 'event.name': 'cart.emptied' } },
    { body: '{"msg":"paid","total":12}', severity: 'warning' },
  ]);
});

test('a record that lacks a time, a severity, a body or a valid id is made whole', async () => {
  const observed = Date.now() - 1000;
  await sendTo('sparse', [
    { ts: 0, observedTimeUnixNano: `${observed}000000`, body: '[ERROR] disk full', traceId: '0'.repeat(32) },
    {
      ts: 0,
      attributes: { 'exception.type': 'TypeError', 'exception.message': 'x is null' },
      traceId: 'n/a',
    },
  ]);
  expect(await find({ service: 'sparse' })).toMatchObject([
    { body: 'TypeError: x is null', severity: 'error', traceId: null },
    { ts: observed, severity: 'error', traceId: null },
  ]);
});

test("Go's zero time counts as no time", async () => {
  const observed = Date.now() - 1000;
  const times = { timeUnixNano: '-6795364578871345152', observedTimeUnixNano: `${observed}000000` };
  await sendTo('unset', [{ ...times, body: 'started' }]);
  expect(await find({ service: 'unset' })).toMatchObject([{ ts: observed }]);
});

test('lines out of time are refused, and the rest counts once however often it is sent', async () => {
  const lines = [-9 * DAY, -6 * DAY, 2 * HOUR].map((ms) => ({
    ts: Date.now() + ms,
    body: `at ${ms / HOUR}`,
  }));
  for (const { body } of await Promise.all([1, 2, 3].map(() => sendTo('retried', lines)))) {
    expect(body.partialSuccess.rejectedLogRecords).toBe('2');
    expect(body.partialSuccess.errorMessage).toMatch(/older than logs are kept.*ahead/);
  }
  const query = { service: 'retried', range: '30d' };
  expect(await bodies(query)).toEqual(['at -144']);
  expect((await ask('/histogram', query)).body).toMatchObject({
    total: 1,
    series: [{ severity: 'unknown' }],
  });
  expect((await ask('/patterns', query)).body.patterns).toMatchObject([
    { count: 1, sample: 'at -144', firstSeen: lines[1].ts, serviceFirstSeen: lines[1].ts },
  ]);
});

test('authorization and cookies are not stored, at any depth', async () => {
  const secret = {
    'http.request.header.authorization': 'hunter2',
    req: { headers: { Cookie: 'hunter2', host: 'a' } },
  };
  await sendTo('secretive', [{ body: secret, attributes: secret, resource: secret }]);
  const [entry] = await find({ service: 'secretive' });
  expect(entry.attributes).toEqual({ req: { headers: { host: 'a' } } });
  expect(JSON.stringify([entry, await ask('/patterns', { service: 'secretive' })])).not.toContain('hunter2');
});

test('huge texts are cut, and NUL and broken UTF-8 cost nothing else', async () => {
  const lines = [
    { service: 'odd', body: 'x'.repeat(2_000_000), attributes: { dump: 'y'.repeat(1_000_000), id: 7 } },
    { service: 'odd', body: 'nul \0 and ## after', attributes: { 'k\0': 'v\0' } },
  ];
  const bytes = protobufFromJson(Buffer.from(JSON.stringify(logsExport(lines))), LOGS_EXPORT);
  bytes.set([0xff, 0xc3], bytes.indexOf('##'));
  expect((await sendBytes(bytes)).status).toBe(200);
  const [odd, huge] = await find({ service: 'odd' });
  expect(odd).toMatchObject({ body: 'nul \0 and \ufffd\ufffd after', attributes: { 'k\0': 'v\0' } });
  expect([huge.body.length, huge.body.at(-1), huge.attributes.dump.length, huge.attributes.id]).toEqual([
    65_536,
    '…',
    65_536,
    7,
  ]);
  expect(await bodies({ service: 'odd', maxBodyLength: 4 })).toEqual(['nul…', 'xxx…']);
  expect((await sendBytes(bytes.subarray(0, 500))).status).toBe(400);
});

test('a search is read as people type it', async () => {
  const [json, flag, plain] = ['{"user":"Zoe\u0308"}', 'git push --force', 'connection was reset'];
  await sendTo('typed', [{ body: json }, { body: flag }, { body: plain }]);
  const searches = [
    ['"user":"ZOË"', [json]],
    ['--force', [flag]],
    ['“was reset”', [plain]],
    ['"reset was"', []],
    ['reset   was', [plain]],
    ['"was res', [plain]],
    ['-git -"was reset"', [json]],
    ['%', []],
  ];
  for (const [search, found] of searches)
    expect(await bodies({ service: 'typed', search }), search).toEqual(found);
});

test('environments and projects stay apart', async () => {
  await sendTo('split', [
    { body: 'apart live' },
    { body: 'apart staged', resource: { 'deployment.environment': 'staging' } },
  ]);
  expect(await bodies({ search: 'apart', environment: 'production' })).toEqual(['apart live']);
  expect(await bodies({ search: 'apart', environment: 'Staging' })).toEqual(['apart staged']);
  expect(await bodies({ service: 'nobody' })).toEqual([]);
  await kogut.admin.post('/api/v1/projects', { name: 'elsewhere' });
  expect(await bodies({ project: 'elsewhere' })).toEqual([]);
  expect((await ask('/patterns', { project: 'elsewhere' })).body.patterns).toEqual([]);
});

test('a tail gives each arrival once, however old its time, and says when it skips', async () => {
  let cursor = '';
  async function poll(limit = 100) {
    const { body } = await ask('/tail', { search: 'followed', cursor, limit });
    cursor = body.cursor;
    return [body.entries.map((entry) => entry.body), body.skipped];
  }
  await sendTo('tailed', [{ body: 'followed before' }]);
  expect(await poll()).toEqual([[], false]);
  await sendTo('tailed', [
    { body: 'followed late', ts: Date.now() - 2 * DAY },
    { body: 'followed' },
    { body: 'not' },
  ]);
  expect(await poll()).toEqual([['followed', 'followed late'], false]);
  expect(await poll()).toEqual([[], false]);
  await sendTo('tailed', [{ body: 'followed 1' }, { body: 'followed 2' }]);
  expect(await poll(1)).toEqual([['followed 2'], true]);
});

test.each([
  ['', 'severity', 'loud'],
  ['', 'attributes', 'no pair'],
  ['', 'traceId', 'xyz'],
  ['', 'cursor', 'next'],
  ['/tail', 'cursor', '1-9:2:'],
])('%s refuses the %s %s by name', async (path, name, value) => {
  const { status, body } = await ask(path, { [name]: value });
  expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(name)]);
});
