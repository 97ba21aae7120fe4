import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readResources } from '@/lib/diagnosis/sources/resources';
import { db } from '@/lib/platform/database/client';
import { services } from '@/lib/services/schema';
import { askApi, remoteWrite } from '../promql/api/support';
import { freeAddress } from '../support/free-address';
import { useKogut } from '../support/kogut';
import { createFolder, startProgram } from '../support/process';

const kogut = useKogut();
const END = Math.floor(Date.now() / 1000);
const BASIC = { authorization: `Basic ${btoa('kogut:sesame')}` };
const PATIENT = { timeout: 20_000 };
let folder, victoria, reader;

const seriesOf = (labels, valueAt) => ({
  labels,
  samples: Array.from({ length: 80 }, (_, i) => [(END - 15 * (79 - i)) * 1000 - 250, valueAt(i)]),
});
const counter = (instance, gain) => seriesOf({ __name__: 'orders_total', instance }, (i) => 15 * gain * i);
const [OURS, THEIRS, BOTH] = [counter('ours', 1), counter('theirs "ł"', 2), counter('both', 4)];
const OUTSIDE = [
  THEIRS,
  BOTH,
  seriesOf({ __name__: 'ending' }, (i) => (i < 78 ? i : 0x7ff0000000000002n)),
  seriesOf({ __name__: 'process_cpu_seconds_total', job: 'shop.api', instance: 'a' }, (i) => 7.5 * i),
  seriesOf({ __name__: 'process_resident_memory_bytes', service: 'shop.api', instance: 'a' }, () => 2 ** 28),
];

const get = async (path) => (await kogut.admin.get(`/api/v1${path}`)).body;
const ask = async (path, parameters) =>
  (await askApi(`${kogut.web.nextUrl()}/prometheus`, path, parameters, { headers: reader })).body;
const valuesOf = async (query) =>
  (await ask('query', { query, time: END })).data.result.map(({ value }) => Number(value[1]));
const inspectionOf = async (name) =>
  (await get('/services/shop.api/inspections')).inspections.find((one) => one.name === name);

async function resources() {
  const [service] = await db().select().from(services);
  const examined = { from: (END - 300) * 1000, to: END * 1000 };
  const scope = { projectId: 'default', examined, candidates: new Map([[service.id, service]]) };
  let isUnread = false;
  return { ...(await readResources(scope, () => (isUnread = true))).get(service.id), isUnread };
}

beforeAll(async () => {
  folder = createFolder();
  const address = await freeAddress();
  victoria = startProgram([
    'victoria-metrics',
    `-storageDataPath=${folder.path}`,
    `-httpListenAddr=${address}`,
    '-httpAuth.username=kogut',
    '-httpAuth.password=sesame',
  ]);
  const url = `http://${address}`;
  await vi.waitFor(() => fetch(`${url}/health`), PATIENT);
  await remoteWrite(`${url}/api/v1/write`, BASIC, OUTSIDE);
  const sender = (await kogut.token('agent')).credentials;
  await remoteWrite(`${kogut.web.nextUrl()}/prometheus/api/v1/write`, sender, [OURS, BOTH]);
  reader = (await kogut.token('read')).credentials;
  await kogut.admin.put('/api/v1/services/shop.api', {});
  await kogut.admin.put('/api/v1/metrics/source', { url, allowPrivate: true });
  expect((await kogut.admin.post('/api/v1/metrics/source/test')).body.detail).toContain('401');
  await kogut.admin.put('/api/v1/metrics/source', {
    url,
    allowPrivate: true,
    username: 'kogut',
    password: 'sesame',
  });
  await vi.waitFor(async () => {
    await fetch(`${url}/internal/force_flush`, { headers: BASIC });
    expect(await valuesOf('count({__name__=~"orders_total|ending|process.*"} offset 1m)')).toEqual([6]);
  }, PATIENT);
});

afterAll(async () => {
  await victoria.stop('SIGKILL');
  folder.remove();
});

test('queries see both sides, and a series that is in both once', async () => {
  expect(await valuesOf('round(sum(rate(orders_total[5m])))')).toEqual([7]);
  expect(await valuesOf('count_over_time(orders_total[1h])')).toEqual([80, 80, 80]);
  expect(await valuesOf('orders_total{instance=~"theirs \\"ł."}')).toEqual([2370]);
  expect([await valuesOf('ending'), await valuesOf('ending offset 30s')]).toEqual([[], [77]]);
  const chart = await get('/metrics/chart?range=1h&query=count(orders_total)');
  expect([chart.series[0].values.at(-1), chart.warnings]).toEqual([3, []]);
});

test('lists name what either side has', async () => {
  expect((await kogut.admin.post('/api/v1/metrics/source/test')).body).toEqual({ metrics: 4 });
  expect((await ask('series', { 'match[]': 'orders_total' })).data).toHaveLength(3);
  expect((await ask('labels')).data).toEqual(expect.arrayContaining(['instance', 'job', 'service']));
  expect((await ask('label/instance/values', { 'match[]': 'orders_total' })).data).toEqual([
    'both',
    'ours',
    'theirs "ł"',
  ]);
  expect((await get('/metrics?search=ending')).metrics).toMatchObject([{ name: 'ending', series: 0 }]);
});

test('an MCP tool reads the source', async () => {
  const call = { name: 'query_metrics', arguments: { query: 'process_resident_memory_bytes' } };
  const { body } = await (
    await kogut.token('mcp')
  ).post(
    '/mcp',
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: call },
    { accept: 'application/json, text/event-stream' },
  );
  expect(JSON.stringify(body)).toContain('shop.api');
});

test("inspections and diagnosis read a service's CPU and memory from it", async () => {
  const { cpu, memory, isUnread } = await resources();
  expect([cpu[0].points.at(-1)[1], memory[0].points.at(-1)[1], isUnread]).toEqual([50, 2 ** 28, false]);
  expect((await inspectionOf('memory')).status).toBe('ok');
});

test("when it dies, a firing rule goes on firing, and kogut's own series stay", async () => {
  const rule = { name: 'busy', promql: 'orders_total{instance=~"theirs.*"} > 1', everyMs: 1000 };
  const { id } = (await kogut.admin.post('/api/v1/rules', rule)).body;
  await expect.poll(async () => (await get(`/rules/${id}`)).alerts, PATIENT).toHaveLength(1);

  await victoria.stop('SIGKILL');
  await expect.poll(async () => (await get(`/rules/${id}`)).error, PATIENT).toContain('The metrics source');
  expect((await get(`/rules/${id}`)).alerts).toMatchObject([{ clearedAt: null }]);
  expect(await ask('query', { query: 'count(orders_total)' })).toMatchObject({
    data: { result: [{ value: { 1: '2' } }] },
    warnings: [expect.stringContaining('Connection refused')],
  });
  expect(await resources()).toEqual({ isUnread: true });
  expect((await inspectionOf('memory')).status).toBe('unknown');
});
