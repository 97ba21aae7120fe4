import { beforeEach, describe, expect, test } from 'vitest';
import { detectPrograms } from '@/lib/health/map/detect-programs';
import { readNeighbours } from '@/lib/health/map/read-neighbours';
import { hostConnections, hostListeners } from '@/lib/hosts/connections/schema';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { applyAlerts } from '@/lib/incidents/alerts';
import { deleteServiceWithChecks } from '@/lib/overview/delete-service';
import { pageOfServicesWithStats } from '@/lib/overview/list-services';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { newId } from '@/lib/platform/ids';
import { serviceName } from '@/lib/services/contracts';
import { ensureServices } from '@/lib/services/ensure';
import { applicationIdOf, requireService } from '@/lib/services/find';
import { defineFileServices, releaseFileServices } from '@/lib/services/sync-file';
import { environmentOf } from '@/lib/services/telemetry/environment';
import { pruneTelemetryServices } from '@/lib/services/telemetry/prune';
import { forgetSenders, resolveServices } from '@/lib/services/telemetry/resolve';
import { learnDueCalls } from '@/lib/traces/edges/learn';
import { createProject } from '../logs/send';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { span, storeTestSpans } from '../traces/support';
import { addCheck, childOf, lastHour, mapOf } from './support';

useDatabase();
const START = Date.UTC(2027, 0, 5, 12);
let project;
beforeEach(async () => {
  stopClockAt(START);
  project = await createProject(newId());
});

const resource = (name, more = {}) => new Map(Object.entries({ 'service.name': name, ...more }));
const resolve = (...resources) => resolveServices(project, resources);
const send = (spans) => storeTestSpans(project, spans);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const listed = async (environment?) =>
  (await pageOfServicesWithStats([project], { offset: 0, environment }, lastHour())).services;
const namesListed = async (environment?) => (await listed(environment)).map(({ name }) => name);

describe('services from telemetry', () => {
  test('namesakes in two namespaces stay two, whichever comes first after a restart', async () => {
    const [shop, billing] = [
      resource('api', { 'service.namespace': 'shop' }),
      resource('api', { 'k8s.namespace.name': 'billing' }),
    ];
    const ids = await resolve(shop, billing);
    forgetSenders();
    expect(await resolve(billing, shop)).toEqual(ids.toReversed());
    expect(await namesListed()).toEqual(['api', 'api.billing']);
    expect(await resolve(resource('/k8s/billing/api'))).toEqual([ids[1]]);
  });

  test('senders that race get one service, with what each of them tells', async () => {
    const ids = await Promise.all([
      resolve(resource('api', { 'telemetry.sdk.language': 'nodejs' })),
      resolve(resource('api', { 'k8s.deployment.name': 'api', 'deployment.environment': 'Production' })),
    ]);
    expect(ids[0]).toEqual(ids[1]);
    expect(await listed()).toMatchObject([
      { name: 'api', types: ['nodejs'], status: 'up', source: 'telemetry' },
    ]);
    expect(applicationIdOf(await requireService(db(), [project], 'api'))).toBe(
      `${project}:default:Deployment:api`,
    );
    stopClockAt(START + 2 * HOUR);
    expect(await listed()).toMatchObject([{ status: 'unknown' }]);
  });

  test('odd names become valid ones, and stay apart', async () => {
    const odd = [
      'a/b',
      'a\\b',
      '..',
      '',
      'x'.repeat(150),
      `${'x'.repeat(150)}y`,
      'nul\0\n!',
      'unknown_service:node',
      7,
    ];
    expect(new Set(await resolve(...odd.map((name) => resource(name)))).size).toBe(odd.length);
    for (const name of await namesListed()) expect(serviceName.parse(name)).toBe(name);
  });

  test('a service made by hand takes the workload, the file adopts and returns it, and a deleted one comes back', async () => {
    const id = (await ensureServices(db(), project, ['api'], 'panel')).get('api');
    expect(await resolve(resource('api'))).toEqual([id]);
    await transaction((tx) => defineFileServices(tx, [{ projectId: project, name: 'api' }]));
    expect(await listed()).toMatchObject([{ id, source: 'file' }]);
    await transaction((tx) => releaseFileServices(tx, [], []));
    expect(await listed()).toMatchObject([{ id, source: 'telemetry' }]);
    await deleteServiceWithChecks(project, 'api');
    const [again] = await resolve(resource('api'));
    expect(await listed()).toMatchObject([{ id: again }]);
  });

  test.each([
    ['Staging', 'staging'],
    ['pr-123', 'pr-123'],
    ['preprod', 'preprod'],
    ['production', null],
    ['prod-eu', null],
    ['devon', null],
  ])('the environment %s is %s', (sent, environment) => expect(environmentOf(sent)).toBe(environment));

  test('staging is listed apart, raises nothing by itself, and is pruned when long silent', async () => {
    const ids = await resolve(resource('api', { 'deployment.environment.name': 'staging' }), resource('api'));
    expect([await namesListed(), await namesListed('staging')]).toEqual([['api'], ['api@staging']]);
    const alert = { severity: 'critical', title: 'burning', detail: null, checkId: null };
    await applyAlerts(
      db(),
      ids.map((serviceId) => ({
        projectId: project,
        key: serviceId,
        at: now(),
        alert: { ...alert, serviceId },
      })),
    );
    expect(await db().$client`select service from alert_changes where project_id = ${project}`).toEqual([
      { service: 'api' },
    ]);
    stopClockAt(START + 8 * DAY);
    await pruneTelemetryServices();
    expect([await namesListed(), await namesListed('staging')]).toEqual([['api'], []]);
  });

  test('previews past their limit share one service', async () => {
    await db().$client`
      insert into services (id, project_id, name, environment, source, created_at)
      select ${project} || n, ${project}, 'web@pr-' || n, 'pr-' || n, 'telemetry', 0 from generate_series(1, 500) n`;
    const ids = await resolve(
      ...['a', 'b'].map((name) => resource(name, { 'deployment.environment': 'preview' })),
    );
    expect(ids[0]).toBe(ids[1]);
    expect(await namesListed('preview')).toEqual(['other-services@preview']);
  });
});

describe('edges', () => {
  const client = (attributes, given = {}) =>
    span({ kind: 'client', name: 'GET', parentId: 'a'.repeat(16), attributes, ...given });
  const toAddress = (address, given?) =>
    client({ 'http.request.method': 'GET', 'server.address': address, 'server.port': 8080 }, given);
  const answers = (calls, service, given?) => calls.map((call) => childOf(call, { service, ...given }));
  const toPostgres = (address, given?) =>
    client({ 'db.system': 'postgresql', 'net.peer.name': address }, given);

  test('the list judges a database by recent calls, and counts the requests of a service without checks', async () => {
    const list = async (filters = {}) =>
      (await pageOfServicesWithStats([project], { offset: 0, ...filters }, lastHour())).services;
    await send([
      ...times(10, (i) => toPostgres('orders', { failed: i < 5 })),
      ...times(4, (i) => span({ failed: i === 0 })),
    ]);
    expect((await mapOf(project)).nodes.orders.status).toBe('degraded');
    expect(await list()).toMatchObject([
      { name: 'orders', status: 'degraded' },
      { name: 'web', status: 'up', served: { requests: 4, failedPercent: 25 } },
    ]);
    expect(await list({ status: 'degraded' })).toHaveLength(1);
    stopClockAt(START + 10 * MINUTE);
    expect(await list({ status: 'degraded' })).toEqual([]);
  });

  test.each(['caller', 'callee'])('the halves of a call meet minutes apart, the %s first', async (first) => {
    const calls = times(40, (i) => toAddress('10.0.0.7', { failed: i < 10, durationMs: 100 }));
    const halves = [calls, answers(calls, 'api')];
    if (first === 'callee') halves.reverse();
    await send(halves[0]);
    await mapOf(project);
    stopClockAt(START + 3 * MINUTE);
    await send(halves[1]);
    const { nodes, edges } = await mapOf(project);
    expect(Object.keys(nodes)).toEqual(['api', 'web']);
    expect(edges).toEqual({
      'web > api': expect.objectContaining({
        rps: 40 / 3600,
        errorRate: 0.25,
        p95Ms: expect.closeTo(100, -0.7),
        estimated: false,
      }),
    });
  });

  test('a parent that comes when its sender has no more traces to give is found by a later look', async () => {
    await send(times(20, () => span()));
    const parent = span();
    await send([childOf(parent, { service: 'api' })]);
    await mapOf(project);
    await send([parent]);
    stopClockAt(START + 2 * MINUTE);
    await learnDueCalls();
    expect(Object.keys((await mapOf(project)).edges)).toEqual(['web > api']);
  });

  test('a callee that stops answering keeps its edge, for new callers too', async () => {
    const calls = [toAddress('10.0.0.7')];
    await send([...calls, ...answers(calls, 'api')]);
    await mapOf(project);
    stopClockAt(START + 3 * HOUR);
    await send(['web', 'cron'].map((service) => toAddress('10.0.0.7', { service, failed: true })));
    const { edges } = await mapOf(project);
    expect(Object.keys(edges).sort()).toEqual(['cron > api', 'web > api']);
    expect(Object.values(edges).map(({ errorRate }) => errorRate)).toEqual([1, 1]);
  });

  test('calls without an address are told apart by who answers, and unanswered failures go to the silent one', async () => {
    const [toCart, toStock] = [times(8, () => client({})), times(8, () => client({}))];
    await send([...toCart, ...toStock, ...answers(toCart, 'cart'), ...answers(toStock, 'stock')]);
    expect((await mapOf(project)).edges).toMatchObject({
      'web > cart': { rps: 8 / 3600 },
      'web > stock': { errorRate: 0 },
    });
    stopClockAt(START + 3 * HOUR);
    const fine = times(8, () => client({}));
    await send([...fine, ...answers(fine, 'cart'), ...times(8, () => client({}, { failed: true }))]);
    expect((await mapOf(project)).edges).toMatchObject({
      'web > cart': { errorRate: 0, estimated: true },
      'web > stock': { errorRate: 1, rps: 8 / 3600 },
    });
  });

  test('an address that passes to another service takes its calls along', async () => {
    const [before, after] = [START, START + 3 * HOUR].map((start) => [
      toAddress('10.0.0.7', { start: start - 1000 }),
    ]);
    await send([...before, ...answers(before, 'old')]);
    await mapOf(project);
    stopClockAt(START + 3 * HOUR);
    await send([...after, ...answers(after, 'new')]);
    expect(Object.keys((await mapOf(project)).edges)).toEqual(['web > new']);
  });

  test('an RPC that could not connect counts for the service that used to answer', async () => {
    const rpc = { 'rpc.system': 'grpc', 'rpc.service': 'shop.Cart' };
    const calls = [client({ ...rpc, 'network.peer.address': '10.0.0.7' })];
    await send([...calls, ...answers(calls, 'cart'), client(rpc, { failed: true })]);
    expect((await mapOf(project)).edges).toMatchObject({ 'web > cart': { errorRate: 0.5 } });
  });

  test('a message leads to its broker and, by parent or link, to its consumers', async () => {
    const sent = client(
      { 'messaging.system': 'kafka', 'messaging.destination.name': 'orders' },
      { kind: 'producer' },
    );
    const linked = span({
      service: 'mailer',
      kind: 'consumer',
      links: [{ traceId: sent.traceId, spanId: sent.id }],
    });
    await send([sent, linked, childOf(sent, { service: 'ledger', kind: 'consumer' })]);
    const { nodes, edges } = await mapOf(project);
    expect(Object.keys(edges).sort()).toEqual(['web > kafka', 'web > ledger', 'web > mailer']);
    expect(nodes.kafka).toMatchObject({ category: 'queue', types: ['kafka'] });
  });

  test('databases and outside hosts are nodes, judged by their calls; only databases are listed', async () => {
    await send([
      toPostgres('db.acme.test'),
      client({ 'url.full': 'https://pay.acme.test/v1' }, { failed: true }),
    ]);
    expect((await mapOf(project)).nodes).toMatchObject({
      'db.acme.test': { category: 'database', types: ['postgres'], status: 'up' },
      'pay.acme.test': { category: 'external', status: 'down' },
    });
    expect(await namesListed()).toEqual(['db.acme.test', 'web']);
  });

  test("a postgres check's target is its service, unless that is the application", async () => {
    await send([toPostgres('localhost'), toPostgres('other.acme.test')]);
    await mapOf(project);
    await addCheck(project, 'main-db', 'postgres', 'postgres://app@127.0.0.1/shop');
    await addCheck(project, 'web', 'postgres', 'postgres://app@other.acme.test/shop');
    stopClockAt(START + 6 * MINUTE);
    await send([toPostgres('localhost'), toPostgres('other.acme.test')]);
    await learnDueCalls();
    const { nodes, edges } = await mapOf(project);
    expect(Object.keys(edges).sort()).toEqual(['web > main-db', 'web > other.acme.test']);
    expect(Object.values(nodes).map(({ category }) => category)).toEqual([
      'database',
      'database',
      'application',
    ]);
  });

  test("an eBPF agent's calls reach the service that their address names", async () => {
    await resolve(resource('/k8s/shop/cart'));
    await send([toAddress('cart.shop.svc.cluster.local', { service: '/k8s/shop/web', parentId: null })]);
    expect(Object.keys((await mapOf(project)).edges)).toEqual(['web > cart']);
  });

  test("staging is not on production's map, nor among its clients", async () => {
    const calls = [toAddress('api', { resource: { 'deployment.environment': 'staging' } })];
    await send([...calls, ...answers(calls, 'api')]);
    expect(Object.keys((await mapOf(project)).nodes)).toEqual(['api']);
    expect(Object.keys((await mapOf(project, 'staging')).edges)).toEqual(['web@staging > api']);
    expect((await readNeighbours(await requireService(db(), [project], 'api'), lastHour())).clients).toEqual(
      [],
    );
  });

  test('spans, connections and depends_on make one edge, and an image tells a type', async () => {
    await transaction((tx) =>
      defineFileServices(tx, [
        { projectId: project, name: 'web', dependsOn: ['cache'] },
        { projectId: project, name: 'cache', hosts: ['box'] },
      ]),
    );
    const hostId = project;
    await db()
      .insert(hosts)
      .values({ id: hostId, name: 'box', projectId: project, source: 'panel', createdAt: now() });
    await db()
      .insert(hostReadings)
      .values({
        hostId,
        sampledAt: now(),
        sample: { containers: [{ name: 'cache', image: 'library/redis:8' }] },
      });
    const listeners = [{ address: '0.0.0.0', port: 6379, owner: { kind: 'container', name: 'cache' } }];
    await db().insert(hostListeners).values({ hostId, seenAt: now(), listeners });
    const socket = {
      kind: 'unit',
      name: 'web.service',
      address: '127.0.0.1',
      port: 6379,
      count: 3,
      rttMs: 0.5,
    };
    await db()
      .insert(hostConnections)
      .values({ hostId, ...socket, firstSeenAt: now(), lastSeenAt: now() });
    await detectPrograms();
    expect((await mapOf(project)).nodes.cache).toMatchObject({ category: 'database', types: ['redis'] });
    await send([client({ 'db.system.name': 'redis', 'server.address': 'cache', 'server.port': 6379 })]);
    const { dependencies } = await readNeighbours(await requireService(db(), [project], 'web'), lastHour());
    expect(dependencies).toMatchObject([
      {
        name: 'cache',
        sources: ['spans', 'connections', 'declared'],
        connections: 3,
        rttMs: 0.5,
        errorRate: 0,
      },
    ]);
  });
});
