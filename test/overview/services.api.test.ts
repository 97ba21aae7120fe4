import { afterAll, beforeAll, expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { startServer } from '../support/servers';

const kogut = useKogut();
let target;

const get = async (route) => (await kogut.admin.get(`/api/v1/${route}`)).body;
const names = (rows) => rows.map(({ name }) => name);

beforeAll(async () => {
  target = await startServer((request, response) =>
    response.writeHead(request.url === '/bad' ? 502 : 200).end(),
  );
  const checks = [
    { service: 'web', name: 'home' },
    { service: 'checkout', name: 'cart' },
    { service: 'checkout', name: 'pay', target: `${target.url}/bad` },
    { service: '100% Zürich', name: 'resting', paused: true },
  ];
  for (const check of checks) {
    await kogut.admin.post('/api/v1/checks', { kind: 'http', target: target.url, retries: 0, ...check });
  }
});
afterAll(() => target.stop());

test('the overview puts the worst service first', async () => {
  await expect.poll(async () => (await get('overview')).stats.total.runs).toBeGreaterThanOrEqual(3);
  await expect.poll(async () => (await get('summary')).openIncidents).toBe(1);
  const overview = await get('overview');
  expect(overview.services.map(({ name, status }) => [name, status])).toEqual([
    ['checkout', 'down'],
    ['web', 'up'],
    ['100% Zürich', 'paused'],
  ]);
  expect(overview.counts).toMatchObject({ up: 1, down: 1, paused: 1, degraded: 0 });
  expect(overview.incidents).toMatchObject([{ service: 'checkout', resolvedAt: null }]);
  expect(overview.range.to - overview.range.from).toBe(86_400_000);
  expect(overview.services[1].stats.total.uptime).toBe(100);
  expect(await get('summary')).toMatchObject({
    status: 'down',
    workerRunning: true,
    project: { id: 'default' },
  });
});

test('the list searches, filters and pages', async () => {
  expect(names((await get('services?search=CHECK')).services)).toEqual(['checkout']);
  expect(names((await get('services?search=%25')).services)).toEqual(['100% Zürich']);
  expect(await get('services?search=cart')).toMatchObject({ services: [{ status: 'down', checkCount: 2 }] });
  expect(await get('services?status=up')).toMatchObject({ total: 1, counts: { down: 1 } });
  expect(await get('services?limit=1&offset=1')).toMatchObject({ total: 3, services: [{ name: 'web' }] });
});

test('a service lists its checks, worst first', async () => {
  expect(await get('services/checkout')).toMatchObject({
    name: 'checkout',
    status: 'down',
    public: false,
    changes: [],
    checks: [
      { name: 'pay', kind: 'http', status: 'down', lastDetail: expect.stringContaining('502'), expiry: null },
      { name: 'cart', status: 'up' },
    ],
    incidents: [{ service: 'checkout' }],
  });
  expect(await get('services/checkout?status=up')).toMatchObject({ total: 1, checkCount: 2, status: 'down' });
  expect((await get(`services/${encodeURIComponent('100% Zürich')}`)).status).toBe('paused');
  expect((await kogut.admin.get('/api/v1/services/nothing')).status).toBe(404);
});

test('search finds services and checks', async () => {
  expect(await get('search?q=pay')).toMatchObject({
    services: [],
    checks: [{ name: 'pay', service: 'checkout' }],
  });
  expect(names((await get('search')).services)[0]).toBe('checkout');
});

test('saving a service keeps the fields that were left out', async () => {
  await kogut.admin.put('/api/v1/services/api', {
    public: true,
    dependsOn: ['db'],
    slo: { availability: 99.9 },
  });
  await kogut.admin.put('/api/v1/services/api', { repo: 'https://github.com/acme/api.git' });
  expect(await get('services/api')).toMatchObject({
    status: 'pending',
    public: true,
    dependsOn: ['db'],
    repo: 'acme/api',
    slo: { availability: 99.9 },
  });
  expect((await get('services/db')).dependents).toEqual(['api']);

  await kogut.admin.put('/api/v1/services/api', { dependsOn: [], slo: null });
  expect(await get('services/api')).toMatchObject({ dependsOn: [], slo: null, public: true });
  const refused = await kogut.admin.put('/api/v1/services/api', { dependsOn: ['api'] });
  expect(refused).toMatchObject({ status: 422, body: { detail: expect.stringContaining('dependsOn') } });
});

test('settings show people and tokens only to an admin', async () => {
  const viewer = await kogut.person('viewer');
  expect((await viewer.get('/api/v1/settings')).body).toMatchObject({ users: null, tokens: null, holds: [] });
  expect((await get('settings')).users).toHaveLength(2);
});

test('deleting a service takes its checks and ends its incident', async () => {
  const [check] = (await get('services/checkout')).checks;
  expect((await kogut.admin.delete('/api/v1/services/checkout')).status).toBe(204);
  expect((await kogut.admin.get(`/api/v1/checks/${check.id}`)).status).toBe(404);
  await expect.poll(async () => (await get('summary')).openIncidents).toBe(0);
  expect((await get('incidents')).incidents).toMatchObject([{ service: 'checkout' }]);
});
