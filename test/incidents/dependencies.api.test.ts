import { expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { startReceiver, startServer } from '../support/servers';
import { webhookTo } from './story';

const kogut = useKogut();
const PATIENCE = { timeout: 20_000 };

test('services behind a database join its incident, although their checks run at other times', async () => {
  const receiver = await startReceiver();
  const [database, apps] = [await startServer(), await startServer()];
  const get = async (path) => (await kogut.admin.get(`/api/v1/${path}`)).body;
  async function watch(service, { url }, everyMs, dependsOn) {
    await kogut.admin.put(`/api/v1/services/${service}`, { dependsOn });
    const check = { service, name: service, kind: 'http', target: url, everyMs, retries: 0 };
    const { status, body } = await kogut.admin.post('/api/v1/checks', check);
    expect(status, JSON.stringify(body)).toBe(201);
    await expect
      .poll(async () => JSON.stringify(await get(`checks/${body.id}/detail`)))
      .toContain('"status":"up"');
  }
  await kogut.admin.post('/api/v1/channels', webhookTo(receiver, 'ops'));
  // Within this test, the hourly checks run again only when the reconciler asks.
  await watch('db', database, 3_600_000, []);
  await watch('api', apps, 1000, ['db']);
  await watch('web', apps, 3_600_000, ['api']);

  await database.stop();
  await apps.stop();
  await expect.poll(receiver.events, PATIENCE).toEqual(['incident.opened']);
  expect(receiver.requests[0].json.text).toMatch(/^db is down\n[^]*Failing behind it: api/);
  await expect.poll(() => get('incidents')).toMatchObject({ incidents: [{ service: 'db', explains: 2 }] });

  await database.start();
  await apps.start();
  const { id } = receiver.requests[0].json.incident;
  const failing = async () => (await get(`incidents/${id}`)).alerts.filter(({ clearedAt }) => !clearedAt);
  await expect.poll(failing, PATIENCE).toEqual([]);
  await expect.poll(receiver.events).toEqual(['incident.opened', 'incident.resolved']);
  expect((await get('incidents')).incidents).toHaveLength(1);

  const [{ check }] = (await get(`incidents/${id}`)).alerts;
  expect((await kogut.admin.delete(`/api/v1/checks/${check}`)).status).toBe(204);
  expect(JSON.stringify(await get(`incidents/${id}`))).not.toContain(check);
  await Promise.all([receiver, database, apps].map((server) => server.stop()));
}, 60_000);

test('a dependent waits for the verdict on a dependency that hangs', async () => {
  let hangs = false;
  const receiver = await startReceiver();
  const cache = await startServer((request, response) => hangs || response.end());
  const shop = await startServer();
  await kogut.admin.post('/api/v1/channels', {
    ...webhookTo(receiver, 'patient'),
    services: ['cache', 'shop'],
  });
  await kogut.admin.put('/api/v1/services/cache', {});
  await kogut.admin.put('/api/v1/services/shop', { dependsOn: ['cache'] });
  for (const [service, target, timing] of [
    ['cache', cache.url, { everyMs: 3_600_000, timeoutMs: 8000 }],
    ['shop', shop.url, { everyMs: 1000 }],
  ]) {
    await kogut.admin.post('/api/v1/checks', {
      service,
      name: service,
      kind: 'http',
      target,
      retries: 0,
      ...timing,
    });
    await expect
      .poll(async () => (await kogut.admin.get(`/api/v1/services/${service}`)).body.status)
      .toBe('up');
  }

  hangs = true;
  await shop.stop();
  await expect.poll(receiver.events, PATIENCE).toEqual(['incident.opened']);
  expect(receiver.requests[0].json.text).toMatch(/^cache is down\n[^]*Failing behind it: shop/);
  await Promise.all([receiver, cache].map((server) => server.stop()));
}, 60_000);
