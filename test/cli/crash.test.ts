import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/servers';
import { setUpAccount } from '../support/session';
import { databaseForTest, kogutForTest, pidOf } from './support';

test('kill -9 of the worker between opening an incident and sending it loses and doubles nothing', async () => {
  const { env } = await databaseForTest();
  const kogut = await kogutForTest({ env });
  const session = await setUpAccount(kogut);
  const incidents = async () => (await (await session.get('/api/v1/incidents')).json()).incidents;

  // The worker dies the moment it first reaches the webhook, which takes nothing from it.
  const received = [];
  let killed;
  const webhook = await startServer(async (request, response) => {
    if (!killed) return process.kill((killed = pidOf(kogut, 'kogut worker')), 'SIGKILL');
    received.push(JSON.parse(await text(request)));
    response.end();
  });
  let status = 500;
  const service = await startServer((_request, response) => response.writeHead(status).end());
  onTestFinished(() => Promise.all([webhook.stop(), service.stop()]));

  const channel = { name: 'ops', kind: 'webhook', url: webhook.url, allowPrivate: true };
  const check = { name: 'api', service: 'api', kind: 'http', target: service.url, everyMs: 1000, retries: 0 };
  expect((await session.post('/api/v1/channels', channel)).status).toBe(201);
  expect((await session.post('/api/v1/checks', check)).status).toBe(201);

  await expect.poll(() => received.length, { timeout: 60_000 }).toBe(1);
  expect(pidOf(kogut, 'kogut worker')).not.toBe(killed);
  status = 200;
  await expect.poll(() => received.at(-1).event, { timeout: 60_000 }).toBe('incident.resolved');
  expect(received.map(({ event }) => event)).toEqual(['incident.opened', 'incident.resolved']);
  expect(await incidents()).toMatchObject([{ id: received[0].incident.id }]);
}, 150_000);
