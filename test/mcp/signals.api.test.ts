import { compressSync } from 'snappy';
import { beforeAll, expect, test } from 'vitest';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { BROWSER, viewOf } from '../analytics/tracker-client';
import { sendLogs, storeLines } from '../logs/send';
import { useKogut } from '../support/kogut';
import { connectAgent } from '../support/mcp';
import { encodeWrite, WRITE_HEADERS } from '../support/remote-write';
import { newSpanId, newTraceId, span, storeTestSpans } from '../traces/support';

const kogut = useKogut({ worker: false });
const start = Math.floor(Date.now() / MINUTE) * MINUTE - 20 * MINUTE;
const longAgo = { from: 'now-30h', to: 'now-20h' };
const bytesOf = (result) => Buffer.byteLength(JSON.stringify(result));
let agent;
let sender;

beforeAll(async () => {
  agent = await connectAgent(kogut, await kogut.token('mcp'));
  sender = await kogut.token('agent');
});

/** Of twenty, the last waits for a slow query, and the first three fail in it. */
function checkout(index) {
  const queryMs = index === 19 ? 900 : 10;
  const shared = { traceId: newTraceId(), start: start + index, failed: index < 3 };
  const root = span({ ...shared, service: 'shop', name: 'POST /checkout', durationMs: queryMs + 30 });
  const query = span({
    ...shared,
    parentId: root.id,
    service: 'pay',
    name: 'SELECT orders',
    kind: 'client',
    durationMs: queryMs,
    statusMessage: index < 3 ? 'cannot reach postgres://app:hunter2@db/shop' : undefined,
    attributes: {
      'db.password': 'hunter2',
      user: { accessToken: 'hunter2' },
      'cache.key': 'cart:7',
      input_tokens: 5,
    },
  });
  return [root, query];
}

function expectConnected({ items }) {
  const seen = new Set();
  for (const item of items) {
    if (seen.size > 0) expect(seen.has(item.parent)).toBe(true);
    seen.add(item.id);
  }
}

test('an empty project says what to connect', async () => {
  const hints = {
    traces_summary: '/v1/traces',
    traces_errors: '/v1/traces',
    traces_outliers: '/v1/traces',
    query_logs: '/v1/logs',
    list_checks: 'propose_check',
    list_changes: '/api/deploys',
    get_analytics: 'no site yet',
  };
  for (const [tool, hint] of Object.entries(hints)) expect((await agent.call(tool)).hint).toContain(hint);
});

test('an eBPF agent’s spans stand in, and the result says so', async () => {
  const call = { service: '/k8s/default/cart', name: 'GET /stock', kind: 'client', failed: true };
  await storeTestSpans('default', [span({ ...call, start: start - 3 * HOUR })]);
  for (const tool of ['traces_summary', 'traces_errors', 'traces_outliers']) {
    const result = await agent.call(tool, { service: call.service, from: 'now-4h', to: 'now-3h' });
    expect(result.source).toBe('ebpf');
    expect(result.items ?? result.flamegraph).toMatchObject([{ service: 'cart', span: 'GET /stock' }]);
  }
});

test('traces lead from an endpoint to the span that failed or was slow, without secrets', async () => {
  await storeTestSpans('default', Array.from({ length: 20 }, (_, index) => checkout(index)).flat());
  const summary = await agent.call('traces_summary', { service: 'default:default:Service:shop' });
  expect(summary.items).toMatchObject([{ service: 'shop', span: 'POST /checkout', error_rate: 0.15 }]);
  expect(summary.source).toBeUndefined();

  const errors = await agent.call('traces_errors', { service: 'shop' });
  expect(errors.items).toMatchObject([
    { count: 3, cause_app_id: 'default:default:Service:pay', cause_span: 'SELECT orders' },
  ]);
  const trace = await agent.call('get_trace', { trace_id: errors.items[0].sample_trace_id });
  expect(trace).toMatchObject({ total: 2, returned: 2, untrusted: expect.stringContaining('attributes') });
  expect(trace.items[1]).toMatchObject({
    parent: trace.items[0].id,
    status: 'error',
    attributes: { 'db.password': 'REDACTED', 'cache.key': 'cart:7', input_tokens: 5 },
  });
  expect(JSON.stringify([errors, trace])).not.toContain('hunter2');

  const outliers = await agent.call('traces_outliers', { service: 'shop', dur_from: '500ms' });
  expect(outliers).toMatchObject({ slow: { traces: 1, avg_ms: 930 }, rest: { traces: 19, avg_ms: 40 } });
  expect(outliers.extra_time).toEqual([{ service: 'pay', span: 'SELECT orders', extra_ms: 890 }]);
  expect(outliers.sample_trace_ids).toHaveLength(1);

  expect((await agent.call('traces_summary', { span: 'checkout' })).hint).toContain('POST /checkout');
  expect((await agent.call('traces_outliers', { dur_from: '1m' })).hint).toContain('slowest 5%');
  expect(await agent.refused('traces_errors', { service: 'shopp' })).toContain('Did you mean shop?');
  expect(await agent.refused('traces_errors', { service: 'default:Service:shop' })).toContain('four parts');
  expect(await agent.refused('get_trace', { trace_id: 'abc' })).toContain('32 hexadecimal digits');
  expect(await agent.refused('get_trace', { trace_id: newTraceId() })).toContain('no such trace');
});

test('a trace of 10,000 spans keeps its failures and critical path, and the hint leads to the rest', async () => {
  const shared = { traceId: newTraceId(), service: 'batch', start, kind: 'internal' };
  const root = span({
    ...shared,
    name: 'import',
    durationMs: 5000,
    attributes: { rows: '😀'.repeat(50_000) },
  });
  const parts = Array.from({ length: 99 }, (_, index) =>
    span({ ...shared, parentId: root.id, name: 'part', durationMs: 100 + index }),
  );
  const rows = Array.from({ length: 9900 }, (_, index) =>
    span({
      ...shared,
      parentId: parts[index % 99].id,
      name: 'row',
      durationMs: 1 + index / 1000,
      failed: index % 500 === 7,
      attributes: { index, text: 'x'.repeat(100) },
    }),
  );
  await storeTestSpans('default', [root, ...parts, ...rows]);
  const trace = await agent.call('get_trace', { trace_id: shared.traceId });
  expect(trace).toMatchObject({ total: 10_000, truncated: true, failed_spans: 20 });
  expect(trace.heaviest[0]).toMatchObject({ name: 'row', count: 9900 });
  expect(bytesOf(trace)).toBeLessThan(50_000);
  expect(trace.items.filter(({ status }) => status === 'error')).toHaveLength(20);
  expect(trace.items.filter((item) => item.critical_path).map(({ id }) => id)).toEqual([
    root.id,
    parts[98].id,
    rows[9899].id,
  ]);
  expect(trace.items[0].attributes.rows).toMatch(/^(😀)+…$/u);
  expectConnected(trace);

  const below = await agent.call('get_trace', { trace_id: shared.traceId, span_id: parts[50].id });
  expect(below).toMatchObject({ total: 102, returned: 102 });
  expectConnected(below);
  expect((await agent.call('get_trace', { trace_id: shared.traceId, search: 'PART' })).total).toBe(100);
});

test('the failure at the end of a very long chain stays joined to the root', async () => {
  const [traceId, ids] = [newTraceId(), Array.from({ length: 1000 }, newSpanId)];
  const chain = ids.map((id, depth) =>
    span({
      traceId,
      id,
      parentId: ids[depth - 1] ?? null,
      kind: 'internal',
      service: 'batch',
      start,
      durationMs: 2000 - depth,
      failed: depth === 999,
    }),
  );
  await storeTestSpans('default', chain);
  const trace = await agent.call('get_trace', { trace_id: traceId });
  expect(trace.items.at(-1)).toMatchObject({ id: ids[999], status: 'error' });
  expect(bytesOf(trace)).toBeLessThan(50_000);
  expectConnected(trace);
});

test('logs are filtered, cut and cleared of secrets', async () => {
  const traceId = newTraceId();
  const secrets = [
    'redis://:hunter2@cache',
    'password=hunter2',
    '{"api_key": "hunter2"}',
    'Authorization: Basic hunter2',
    'curl /ping/hunter2hunter2',
  ];
  await sendLogs(sender, [
    {
      ts: start,
      severity: 'error',
      body: secrets.join('\n'),
      attributes: { session_token: 'hunter2' },
      traceId,
    },
    { ts: start + 1, severity: 'warn', body: `é${'😀'.repeat(250_000)}` },
    { ts: start + 2, severity: 'debug', body: 'using postgres://app:hunter2hunter2@db' },
  ]);
  await storeLines(
    'default',
    Array.from({ length: 300 }, (_, index) => ({
      ts: start + 10 + index,
      severity: 'info',
      body: 'word '.repeat(400),
    })),
  );

  const failed = await agent.call('query_logs', { app_id: 'default:default:Service:api', severity: 'error' });
  expect(failed).toMatchObject({
    total: 1,
    entries: [{ severity: 'error', trace_id: traceId }],
    untrusted: expect.stringContaining('body'),
  });
  const cutInPassword = await agent.call('query_logs', { severity: ['debug'], max_body_length: 30 });
  expect(JSON.stringify([failed, cutInPassword])).not.toContain('hunter');
  for (const filter of [
    { trace_id: traceId },
    { log_pattern: failed.entries[0].log_pattern },
    { search: 'redis' },
  ])
    expect((await agent.call('query_logs', filter)).entries).toEqual(failed.entries);

  const [{ body }] = (await agent.call('query_logs', { severity: 'warning' })).entries;
  expect(body).toBe(`é${'😀'.repeat(499)}…`);
  expect(bytesOf(await agent.call('query_logs', { severity: 'warning', max_body_length: 1e6 }))).toBeLessThan(
    50_000,
  );
  const many = await agent.call('query_logs', { limit: 1000 });
  expect(many).toMatchObject({ total: 303, truncated: true });
  expect(bytesOf(many)).toBeLessThan(50_000);
  const [next] = (await agent.call('query_logs', { to: /to=(\S+);/.exec(many.hint)[1] })).entries;
  expect(Date.parse(next.timestamp)).toBe(Date.parse(many.entries.at(-1).timestamp) - 1);

  expect((await agent.call('query_logs', { search: 'absent' })).hint).toContain('300 info');
  expect((await agent.call('query_logs', longAgo)).hint).toContain('the newest is of');
  expect(await agent.refused('query_logs', { service: 'apii' })).toContain('Did you mean api?');
});

test('metrics come in about 120 aligned points, and mistakes are explained', async () => {
  const series = Array.from({ length: 300 }, (_, index) => ({
    labels: { __name__: 'queue_depth', queue: `q${index}` },
    samples: [0, 5, 10, 15].map((minutes) => [start + minutes * MINUTE, index + 1 / 3]),
  }));
  await fetch(`${kogut.web.nextUrl()}/prometheus/api/v1/write`, {
    method: 'POST',
    headers: { ...WRITE_HEADERS, ...sender.credentials },
    body: compressSync(encodeWrite(series)),
  });
  const all = await agent.call('query_metrics', { query: 'queue_depth', limit: 1000, step_seconds: 1 });
  expect(all).toMatchObject({
    total: 300,
    truncated: true,
    step_seconds: 30,
    note: expect.stringContaining('widened'),
  });
  expect(bytesOf(all)).toBeLessThan(50_000);
  expect(all.series[0].labels.queue).toBe('q299');
  const place = (start - Date.parse(all.start)) / 30_000;
  expect(all.series[0].values.slice(place - 1, place + 1)).toEqual([null, 299.333]);

  for (const [query, value] of [
    ['0/0', 'NaN'],
    ['1/0', '+Inf'],
    ['-1/0', '-Inf'],
  ]) {
    const [{ values }] = (await agent.call('query_metrics', { query, from: 'now-365d' })).series;
    expect(values[0]).toBe(value);
    expect(values.length).toBeLessThanOrEqual(121);
  }
  expect(await agent.refused('query_metrics', { query: 'sum(rate(queue_depth))' })).toMatch(
    /1:\d+: parse error: .*range/,
  );
  expect((await agent.call('query_metrics', { query: 'sum by (queue) (queue_dept)' })).hint).toContain(
    'Did you mean queue_depth?',
  );
  expect((await agent.call('list_metric_names', { match: '^QUEUE_' })).items).toEqual(['queue_depth']);
  expect((await agent.call('list_metric_names', { match: '((.*)*)*!' })).hint).toContain('No name matches');
  expect(await agent.refused('list_metric_names', { match: '*queue' })).toContain('RE2');
});

test('checks show no header, password or ping address', async () => {
  const shared = { service: 'shop', paused: true };
  const checks = [
    {
      name: 'home',
      kind: 'http',
      target: 'http://u:hunter2@127.0.0.1:9/?k=hunter2',
      headers: { 'x-key': 'hunter2' },
    },
    { name: 'db', kind: 'postgres', target: 'postgres://u:hunter2@127.0.0.1:9/shop' },
    { name: 'backup', kind: 'heartbeat', everyMs: HOUR, graceMs: MINUTE },
  ];
  for (const check of checks)
    expect((await kogut.admin.post('/api/v1/checks', { ...shared, ...check })).status).toBe(201);
  const listed = await agent.call('list_checks', { service: 'shop' });
  expect(listed.items.map(({ name }) => name)).toEqual(['backup', 'db', 'home']);
  expect(JSON.stringify(listed)).not.toMatch(/hunter2|\/ping\//);
  expect((await agent.call('list_checks', { kind: 'http' })).total).toBe(1);
  expect((await agent.call('list_checks', { status: 'down' })).hint).toContain('3 checks');
});

test('changes have their verdicts', async () => {
  await (await kogut.token('deploy')).post('/api/deploys', { service: 'shop', version: 'v2' });
  const { items } = await agent.call('list_changes', { service: 'default:default:Service:shop' });
  expect(items).toMatchObject([{ kind: 'deploy', version: 'v2', verdict: 'pending' }]);
  expect((await agent.call('list_changes', longAgo)).hint).toContain('newest is of');
});

test('analytics give totals, top rows and whole lists', async () => {
  await kogut.admin.post('/api/v1/sites', { domain: 'shop.test' });
  expect((await agent.call('get_analytics')).hint).toContain('No view has ever arrived');
  for (const path of ['/', '/cart', '/cart'])
    await kogut.anonymous.post('/e', viewOf('shop.test', path), {
      'user-agent': BROWSER,
      'content-type': 'text/plain',
    });
  await expect.poll(async () => (await agent.call('get_analytics')).totals.views).toBe(3);
  const traffic = await agent.call('get_analytics', { entry_page: '/', range: '7d' });
  expect(traffic.top.pages).toContainEqual({ name: '/cart', visitors: 1, views: 2 });
  expect(traffic.untrusted).toContain('name');
  expect((await agent.call('get_analytics', { list: 'pages', search: 'cart' })).items).toHaveLength(1);
  expect((await agent.call('get_analytics', { page: '/none' })).hint).toContain('exactly the name');
  expect(await agent.refused('get_analytics', { site: 'other.test' })).toContain('shop.test');
});
