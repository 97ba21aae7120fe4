import { expect, test } from 'vitest';
import { checkInput } from '@/lib/checks/input';
import { readConnectionEdges } from '@/lib/hosts/connections/edges';
import { pruneConnections } from '@/lib/hosts/connections/prune';
import { workloadsOfServices } from '@/lib/hosts/discovery/workloads';
import { db } from '@/lib/platform/database/client';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';
import { addHost, factsOf, frameOf, sampleOf, workloadOf } from './support';

// No worker and no agent run here, so no check is ever tried.
const kogut = useKogut({ worker: false });

const container = (name) => ({ kind: 'container', name });
const unit = (name) => ({ kind: 'unit', name });
const on = (port, owner, more = {}) => ({ address: '0.0.0.0', port, owner, ...more });
const talk = (owner, address, port, count = 1, rttMs = null) => ({ owner, address, port, count, rttMs });

const SAMPLE = sampleOf({
  containers: [
    workloadOf('shop-web-1', { image: 'registry.acme.test:5000/shop/web:3' }),
    workloadOf('store', { image: 'postgres:17' }),
    workloadOf('cache', { image: 'redis' }),
    workloadOf('old', { state: 'exited' }),
  ],
  units: ['nginx', 'mailer', 'systemd-resolved', 'getty@tty1', 'kogut-agent', 'cron'].map((name) =>
    workloadOf(`${name}.service`, { state: 'active' }),
  ),
});
const LISTENERS = [
  on(22, null),
  on(53, unit('systemd-resolved.service'), { address: '127.0.0.53' }),
  on(443, unit('nginx.service')),
  on(9001, container('shop-web-1'), { containerPort: 3000, address: '::' }),
  on(9001, container('shop-web-1'), { containerPort: 3000 }),
  on(9002, container('store'), { containerPort: 5432 }),
  on(6379, container('cache'), { address: '172.18.0.3', internal: true }),
  on(9003, container('old')),
  on(9004, { kind: 'process', name: 'node' }, { address: '::' }),
];

async function busyHost(name, addresses = [], connections = []) {
  const host = await addHost(kogut, name);
  const sockets = { listeners: LISTENERS, connections };
  await host.deliver([
    frameOf('facts', factsOf({ addresses })),
    frameOf('sample', SAMPLE),
    frameOf('sockets', sockets),
  ]);
  const offered = async () => (await kogut.admin.get(`/api/v1/hosts/${name}`)).body.discovered;
  const item = async (wanted) => (await offered()).find((one) => one.name === wanted);
  return { ...host, offered, item };
}
const monitor = (body) => kogut.admin.post('/api/v1/discovered/monitor', body);
const serviceNames = async () => (await db().$client`select name from services`).map(({ name }) => name);

test('offers each real thing once, with a check that kogut accepts', async () => {
  const items = await (await busyHost('offering')).offered();
  expect(items.map(({ name, service, check }) => [name, service, check?.kind, check?.target])).toEqual([
    ['nginx.service', 'nginx', 'tls', '127.0.0.1:443'],
    ['9004', 'node-9004', 'http', 'http://[::1]:9004/'],
    ['shop-web-1', 'shop-web', 'http', 'http://127.0.0.1:9001/'],
    ['store', 'store', 'tcp', '127.0.0.1:9002'],
    ['cache', 'cache', undefined, undefined],
    ['mailer.service', 'mailer', undefined, undefined],
  ]);
  for (const { check } of items.slice(0, 4)) expect(checkInput.parse(check).from).toBe('offering');
});

test('a dismissal outlasts a restart of the thing, and can be undone', async () => {
  const host = await busyHost('dismissing');
  const ids = [(await host.item('store')).id];
  const refused = await kogut.admin.post('/api/v1/discovered/dismiss', { ids: [...ids, 'nothing'] });
  expect([refused.status, (await host.item('store')).id]).toEqual([404, ids[0]]);
  expect((await kogut.admin.post('/api/v1/discovered/dismiss', { ids })).status).toBe(204);

  await host.send('sample', sampleOf({ containers: [] }));
  expect(await host.item('shop-web-1')).toBeUndefined();
  await host.send('sample', SAMPLE);
  expect(await host.item('store')).toBeUndefined();
  expect((await kogut.admin.get('/api/v1/hosts/dismissing/discovered')).body.dismissed).toMatchObject([
    { id: ids[0] },
  ]);
  await kogut.admin.post('/api/v1/discovered/restore', { ids });
  expect(await host.item('store')).toBeDefined();
});

test('monitoring makes the service, links the host and the workload, and adds the check', async () => {
  const host = await busyHost('watched');
  const check = { ...(await host.item('store')).check, service: 'orders-db', paused: true };
  const { status, body } = await monitor({ host: 'watched', service: 'orders-db', check });
  expect([status, body.service]).toEqual([201, 'orders-db']);
  expect((await kogut.admin.get(`/api/v1/checks/${body.check}`)).body.input).toMatchObject(check);
  const { id } = await host.item('mailer.service');
  expect((await monitor({ host: 'watched', service: 'post', check: null, id })).body).toEqual({
    service: 'post',
    check: null,
  });
  await kogut.admin.put('/api/v1/services/nginx', { hosts: ['watched'] });
  await kogut.admin.post('/api/v1/checks', { ...(await host.item('9004')).check, paused: true });

  expect((await host.offered()).map(({ name }) => name)).toEqual(['shop-web-1', 'cache']);
  const linked = await workloadsOfServices(['default']);
  expect(linked.map(({ service, name }) => `${service} ${name}`).sort()).toEqual([
    'nginx nginx.service',
    'orders-db store',
    'post mailer.service',
  ]);
  await kogut.admin.put('/api/v1/services/post', { hosts: [] });
  expect(await host.item('mailer.service')).toBeDefined();
});

test('a refused request to monitor changes nothing', async () => {
  const host = await busyHost('refusing');
  const check = { ...(await host.item('store')).check, service: 'never', paused: true };
  await kogut.admin.put('/api/v1/services/filed', {});
  await db().$client`update services set source = 'file' where name = 'filed'`;
  const answers = await Promise.all([
    monitor({ host: 'refusing', service: 'filed', check: null }),
    monitor({ host: 'absent', service: 'never', check }),
    monitor({ host: 'refusing', service: 'never', check: { ...check, from: 'absent' } }),
    monitor({ host: 'refusing', service: 'other', check }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([409, 404, 422, 422]);
  expect(await serviceNames()).not.toContain('never');
  expect(await host.item('store')).toBeDefined();
});

test('connections lead to listeners here, on other hosts and outside, and declare no dependency', async () => {
  const web = container('shop-web-1');
  const back = await busyHost('back', ['10.1.0.2', '172.17.0.1']);
  await busyHost('third', ['172.17.0.1']);
  await busyHost(
    'front',
    ['10.1.0.1'],
    [
      talk(web, '10.1.0.2', 9002, 9, 2),
      talk(unit('nginx.service'), '127.0.0.1', 9001, 3, 1),
      talk(unit('nginx.service'), '10.1.0.1', 9001, 1, 5),
      talk(web, '172.18.0.3', 6379, 3),
      talk(web, '172.17.0.1', 9002, 2),
      talk(null, '2001:db8::1', 443, 1, 30),
    ],
  );
  await monitor({ host: 'back', service: 'ledger', id: (await back.item('store')).id });
  await monitor({ host: 'front', service: 'shop-web' });

  const edges = await readConnectionEdges(['default'], { from: Date.now() - DAY, to: Date.now() + MINUTE });
  expect(
    edges.map(({ from, to, count, rttMs }) => [
      from.service ?? from.name,
      to.service ?? to.name,
      to.host,
      count,
      rttMs,
    ]),
  ).toEqual([
    ['shop-web', 'ledger', 'back', 9, 2],
    ['nginx.service', 'shop-web', 'front', 4, 2],
    ['shop-web', 'cache', 'front', 3, null],
    ['shop-web', '172.17.0.1:9002', null, 2, null],
    ['front', '[2001:db8::1]:443', null, 1, 30],
  ]);
  const read = async (path) => (await kogut.admin.get(`/api/v1/hosts/${path}`)).body.connections;
  expect(await read('back/connections')).toEqual([edges[0]]);
  expect(await read('front/connections?unit=nginx.service')).toEqual([edges[1]]);
  expect(await db().$client`select from service_edges`).toHaveLength(0);

  const query = encodeURIComponent('kogut_host_connection_rtt_seconds{host="front",peer="10.1.0.2:9002"}');
  const { result } = (await kogut.admin.get(`/prometheus/api/v1/query?query=${query}`)).body.data;
  expect(result).toMatchObject([{ metric: { owner: 'shop-web-1' }, value: [expect.any(Number), '0.002'] }]);
});

test('a late frame replaces nothing, and old or surplus connections expire', async () => {
  const host = await busyHost('crowded', [], [talk(null, '10.9.0.1', 1, 5)]);
  await host.send('sockets', { listeners: [], connections: [talk(null, '10.9.0.1', 1, 2)] }, 10 * MINUTE);
  expect(await host.item('9004')).toBeDefined();
  const many = (n) => Array.from({ length: 200 }, (_, i) => talk(null, `10.9.1.${n}`, i + 1));
  await host.deliver(
    [1, 2, 3, 4, 5, 6].map((n) => frameOf('sockets', { listeners: [], connections: many(n) }, n * MINUTE)),
  );
  const read = async () => (await kogut.admin.get('/api/v1/hosts/crowded/connections?range=30d')).body;
  await pruneConnections();
  const { total, connections } = await read();
  expect([total, connections[0].count]).toEqual([1000, 5]);

  await db()
    .$client`update host_connections set last_seen_at = last_seen_at - ${8 * DAY}::bigint where port > 1`;
  await pruneConnections();
  expect((await read()).total).toBeLessThan(7);
});
