import { randomBytes } from 'node:crypto';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { keepInspections } from '@/lib/health/inspections/keep';
import { connect, db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { addHost, cpuOf, diskOf, factsOf, frameOf, GIB, sampleOf, workloadOf } from '../hosts/support';
import { sendLogs } from '../logs/send';
import { createDatabase } from '../support/database';
import { useKogut } from '../support/kogut';
import { exportOf, span } from '../traces/support';

const kogut = useKogut();
const MIB = 2 ** 20;
let agent;
beforeAll(async () => void (agent = await kogut.token('agent')));

const get = async (path) => (await kogut.admin.get(`/api/v1/${path}`)).body;
const byName = ({ inspections }) => Object.fromEntries(inspections.map((report) => [report.name, report]));
const inspect = async (service) => byName(await get(`services/${service}/inspections`));
const says = (status, words) => ({ status, verdict: expect.stringMatching(words) });
const findings = ({ checks }) => Object.fromEntries(checks.map((finding) => [finding.title, finding]));

async function query(promql) {
  const { body } = await kogut.admin.get(`/prometheus/api/v1/query?query=${encodeURIComponent(promql)}`);
  return body.data.result.map(({ value }) => Number(value[1]));
}

/** Half an hour of metrics, each `[name, unit, minute => value, attributes]`. Names with `time` are counters. */
async function sendMetrics(resource, metrics) {
  const pairs = (object) =>
    Object.entries(object).map(([key, value]) => ({ key, value: { stringValue: value } }));
  const start = Date.now() - 30 * MINUTE;
  const sent = metrics.map(([name, unit, valueAt, attributes = {}]) => {
    const dataPoints = Array.from({ length: 61 }, (_, i) => ({
      timeUnixNano: `${start + i * 30_000}000000`,
      asDouble: valueAt(i / 2),
      attributes: pairs(attributes),
    }));
    const isCounter = /\.time$|periods$/.test(name);
    return {
      name,
      unit,
      ...(isCounter
        ? { sum: { dataPoints, isMonotonic: true, aggregationTemporality: 2 } }
        : { gauge: { dataPoints } }),
    };
  });
  const resourceMetrics = [
    {
      resource: { attributes: pairs({ 'service.instance.id': 'one', ...resource }) },
      scopeMetrics: [{ metrics: sent }],
    },
  ];
  expect((await agent.post('/v1/metrics', { resourceMetrics })).status).toBe(200);
}

test('without data each inspection says what to connect, and those that do not apply are absent', async () => {
  await kogut.admin.put('/api/v1/services/bare', {});
  const report = await get('services/bare/inspections');
  expect(report).toMatchObject({ status: 'unknown', failing: [] });
  expect(Object.keys(byName(report))).toEqual([
    'slo',
    'checks',
    'cpu',
    'memory',
    'restarts',
    'disk',
    'network',
    'logs',
  ]);
  expect(byName(report).cpu).toMatchObject(says('unknown', /agent.*process\.cpu\.time/));
  expect(JSON.stringify(report)).not.toContain('could not run');
});

test("OpenTelemetry's metrics tell of CPU, a leak, restarts and the event loop, and not of a namesake", async () => {
  await sendMetrics({ 'service.name': 'api', 'telemetry.sdk.language': 'nodejs' }, [
    ['process.cpu.time', 's', (m) => 45 * m, { 'cpu.mode': 'user' }],
    ['process.cpu.time', 's', (m) => 12 * m, { 'cpu.mode': 'system' }],
    ['k8s.container.cpu_limit', '{cpu}', () => 1],
    ['container.cpu.throttling_data.periods', '{period}', (m) => 600 * m],
    ['container.cpu.throttling_data.throttled_periods', '{period}', (m) => 240 * m],
    ['process.memory.usage', 'By', (m) => (200 + 10 * m) * MIB],
    ['k8s.container.restarts', '{restart}', (m) => (m < 1 ? 4 : 5)],
    ['nodejs.eventloop.delay.p99', 's', () => 0.25],
    ['nodejs.eventloop.utilization', '1', () => 0.5],
  ]);
  await sendMetrics({ 'service.name': 'api', 'service.namespace': 'billing' }, [
    ['process.memory.usage', 'By', () => 64 * MIB],
  ]);

  const reports = await inspect('api');
  expect(findings(reports.cpu)).toMatchObject({
    Use: says('ok', /95% of one CPU/),
    Limit: says('warning', /95%/),
    Throttling: says('warning', /40%/),
    'One thread': says('warning', /95%/),
  });
  expect(reports.memory).toMatchObject(says('warning', /leak.* [56]\d\d MiB an hour/));
  expect(reports.memory.charts[0].series[0].values.findLast(Boolean)).toBeGreaterThan(490 * MIB);
  expect(reports.restarts).toMatchObject(says('warning', /restarted 1 time /));
  expect(reports['event-loop']).toMatchObject(says('warning', /250 ms/));
  expect(reports.postgres).toBeUndefined();
  expect((await inspect('api.billing')).memory).toMatchObject(says('ok', /64 MiB/));
});

test("an agent's samples inspect its host and the services on it", async () => {
  const host = await addHost(kogut, 'web-1');
  await kogut.admin.put('/api/v1/services/shop', { hosts: ['web-1'] });
  const sample = (count) =>
    sampleOf({
      cpu: cpuOf(97),
      disks: [diskOf('/', 40), diskOf('/data', 99)],
      network: [{ name: 'eth0', received: 1000, sent: 2000, errors: 5 }],
      gpus: [{ index: 0, name: 'T4', busy: 100, memoryUsed: 99, memorySize: 100, celsius: 60, watts: 70 }],
      containers: [
        workloadOf('shop', { restarts: 3 * count, oomKills: count, memory: 0.95 * GIB, memoryLimit: GIB }),
        workloadOf('other', { cpu: 300 }),
      ],
    });
  await host.deliver([
    frameOf('facts', factsOf()),
    frameOf('sample', sample(0), 20_000),
    frameOf('sample', sample(1)),
  ]);

  const shop = await inspect('shop');
  expect(findings(shop.cpu)).toMatchObject({
    Use: says('ok', /shop on web-1 uses 5%/),
    Host: says('warning', /97%/),
  });
  expect(findings(shop.memory)).toMatchObject({
    Limit: says('warning', /95%/),
    'OOM kills': says('critical', /1 process/),
  });
  expect(shop.restarts).toMatchObject(says('critical', /3 times/));
  expect(shop.disk).toMatchObject(says('critical', /\/data on web-1 is 99% full/));

  const node = await get('nodes/web-1');
  expect(node).toMatchObject({ kind: 'host', kernel: '6.1.0', gpus: ['T4'], addresses: ['10.0.0.5'] });
  expect(node.inspections.map(({ name, status, charts }) => [name, status, charts.length > 0])).toEqual([
    ['disk', 'critical', true],
    ['cpu', 'warning', true],
    ['network', 'warning', true],
    ['gpu', 'warning', true],
    ['memory', 'ok', true],
  ]);
});

test('spans and log lines tell of the SLO, failing dependencies and error patterns', async () => {
  const start = Date.now() - 5000;
  const attributes = { 'server.address': 'pay.acme.test', 'http.request.method': 'POST' };
  const spans = Array.from({ length: 20 }, (_, i) => [
    span({ service: 'cart', kind: 'server', start, failed: i < 12 }),
    span({ service: 'cart', kind: 'client', start, failed: i < 12, attributes }),
  ]);
  expect((await agent.post('/v1/traces', exportOf(spans.flat()))).status).toBe(200);
  const lines = [1, 2, 3].map((order) => ({
    service: 'cart',
    severity: 'ERROR',
    body: `Order ${order} was not paid`,
  }));
  await sendLogs(agent, [...lines, { service: 'cart', severity: 'INFO', body: 'Started' }]);

  const { slo, network, logs } = await inspect('cart');
  expect(slo).toMatchObject({ ...says('critical', /60%/), charts: [{ threshold: 1 }, {}] });
  expect(network).toMatchObject({
    ...says('critical', /60% of calls to pay\.acme\.test fail/),
    charts: [{ unit: 'percent' }],
  });
  expect(logs.checks).toMatchObject([
    { ...says('warning', /^3 errors/), sample: expect.stringMatching(/Order \d was/) },
  ]);
});

test('the list is unhealthy first and filters, and a large project is kept by the worker', async () => {
  const names = async (filter) => (await get(`inspections?${filter}`)).services.map(({ name }) => name);
  expect(await names('minStatus=warning')).toEqual(['cart', 'shop', 'api']);
  expect(await names('namespace=billing')).toEqual(['api.billing']);
  expect((await get('inspections?search=API&limit=1')).services).toMatchObject([
    { name: 'api', category: 'application', types: ['nodejs'], status: 'warning' },
  ]);

  await db().$client`
    insert into services (id, project_id, name, source, created_at)
    select 'filler' || n, 'default', 'filler' || n, 'panel', 0 from generate_series(1, 40) as n`;
  await keepInspections();
  expect(await names('minStatus=warning')).toEqual(['cart', 'shop', 'api']);
  expect((await get('inspections')).services[0].failing.map(({ name }) => name)).toEqual([
    'slo',
    'network',
    'logs',
  ]);
});

test('a postgres check gathers a real lock wait and slow query, as far as its role may see', async () => {
  const database = await createDatabase();
  const [holder, waiter, sleeper] = [1, 2, 3].map(() => connect(database.url, { max: 1 }));
  const role = `plain_${randomBytes(4).toString('hex')}`;
  onTestFinished(async () => {
    await database.drop();
    await Promise.all([holder, waiter, sleeper].map((sql) => sql.end({ timeout: 0 })));
    await db().$client.unsafe(`drop role ${role}`);
  });
  sleeper.unsafe("select pg_sleep(60), 'a secret'").catch(() => {});
  await holder.unsafe(`create role ${role} login password 'plain'; create table orders (id int)`).simple();
  await holder.unsafe('begin; lock table orders').simple();
  waiter.unsafe('select * from orders').catch(() => {});
  const overdue = () => db().$client`
    select from pg_stat_activity where datname = ${database.name} and state = 'active' and query_start < now() - interval '2 s'`;
  await expect.poll(overdue, { timeout: 10_000 }).toHaveLength(2);

  const add = async (service, target) =>
    (await kogut.admin.post('/api/v1/checks', { kind: 'postgres', service, name: service, target })).body.id;
  const id = await add('db', database.url);
  await add('db-plain', Object.assign(new URL(database.url), { username: role, password: 'plain' }).href);
  for (const service of ['db', 'db-plain'])
    await expect
      .poll(async () => (await inspect(service)).postgres.status, { timeout: 10_000 })
      .not.toBe('unknown');

  const { postgres } = await inspect('db');
  expect(findings(postgres)).toMatchObject({
    Connections: { verdict: expect.stringMatching(/^\d+ of [\d,]+ connections/) },
    'Slow queries': says('warning', /slow/),
    Locks: says('warning', /for a lock/),
    Replication: says('ok', /no replicas/),
    Wraparound: says('ok', /wraparound/),
  });
  const [{ stored }] = await db()
    .$client`select string_agg(statistics::text, '') as stored from postgres_readings`;
  expect(stored).toContain('select pg_sleep(?), ?');
  expect(stored).toContain('lock table orders');
  expect(stored).not.toContain('secret');
  expect(findings((await inspect('db-plain')).postgres)).toMatchObject({
    'Slow queries': says('unknown', /GRANT pg_monitor/),
    Wraparound: { status: 'ok' },
  });
  await expect.poll(async () => (await inspect('db')).checks).toMatchObject(says('ok', /1 check is up/));
  expect((await query('kogut_postgres_lock_waits{service="db"}'))[0]).toBeGreaterThanOrEqual(1);

  const name = `postgres:${new URL(database.url).host}`.replace(/:5432$/, '');
  expect(await get(`nodes/${name}`)).toMatchObject({
    kind: 'database',
    engine: expect.stringMatching(/^PostgreSQL \d/),
    inspections: [{ name: 'postgres' }],
  });
  await kogut.admin.delete(`/api/v1/checks/${id}`);
  expect(await query('kogut_postgres_lock_waits{service="db"}')).toEqual([]);
  expect(await db().$client`select from postgres_readings`).toHaveLength(1);
});

test('managed databases are nodes and no hosts, and an agent can gather for them', async () => {
  const host = await addHost(kogut, 'db-host');
  const ids = {};
  for (const server of ['db1.abc.eu-west-1.rds.amazonaws.com', 'db.acme.test', '10.0.0.5', 'localhost']) {
    const check = {
      kind: 'postgres',
      service: 'far',
      name: server,
      from: 'db-host',
      target: `postgres://u:p@${server}/app`,
    };
    ids[server] = (await kogut.admin.post('/api/v1/checks', check)).body.id;
  }
  const names = (await get('nodes')).nodes
    .map(({ name }) => name)
    .filter((name) => !name.includes('127.0.0.1'));
  expect(names.sort()).toEqual(['db-host', 'postgres:db.acme.test', 'rds:db1', 'web-1']);
  expect((await get('hosts')).total).toBe(2);

  const statistics = {
    server: { version: '16.4', isStandby: true, seesAll: true },
    connections: { used: 96, most: 100 },
    slow: null,
    locks: null,
    replication: { replicas: 0, lagSeconds: 45 },
    wraparound: { age: 1.2e9 },
  };
  await host.send('run', {
    id: ids['db.acme.test'],
    revision: 1,
    status: 'down',
    latencyMs: 3,
    detail: 'Too many',
    statistics,
  });
  const reported = async () => findings((await get('nodes/postgres:db.acme.test')).inspections[0]);
  await expect.poll(reported, { timeout: 10_000 }).toMatchObject({
    Connections: says('critical', /96 of 100/),
    Replication: says('warning', /standby is 45 s behind/),
    Wraparound: says('warning', /55\.9%/),
  });
  expect((await inspect('far')).checks).toMatchObject(says('critical', /db\.acme\.test is down: Too many/));
});
