import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';
import { startReceiver } from '../support/servers';
import { clear, down, webhookTo } from './story';

const kogut = useKogut();
const list = async (query = '') => (await kogut.admin.get(`/api/v1/incidents${query}`)).body.incidents;

test('an incident is told, acknowledged, annotated, and resolved across a restart', async () => {
  const receiver = await startReceiver();
  await down();
  await expect.poll(list).toMatchObject([{ title: 'checkout is down', service: 'checkout', host: null }]);
  await kogut.admin.post('/api/v1/channels', webhookTo(receiver, 'ops'));
  await expect.poll(receiver.events).toEqual(['incident.opened']);
  const { cause: _cause, ...row } = receiver.requests[0].json.incident;
  expect(await list()).toEqual([row]);
  expect(await list('?service=search')).toEqual([]);
  const path = `/api/v1/incidents/${(await list('?service=checkout'))[0].id}`;

  await kogut.stopWorker();
  await kogut.startWorker();
  const answers = await Promise.all([kogut.admin.post(`${path}/ack`), kogut.admin.post(`${path}/ack`)]);
  expect(answers.map(({ status }) => status)).toEqual([204, 204]);
  const note = await kogut.admin.post(`${path}/notes`, { text: ' <b>Rolling</b>\nback ' });
  expect(note).toMatchObject({
    status: 201,
    body: { detail: '<b>Rolling</b>\nback', by: 'admin@acme.test' },
  });
  expect((await kogut.admin.post(`${path}/notes`, { text: ' ' })).status).toBe(422);

  await clear();
  await expect.poll(receiver.events).toEqual(['incident.opened', 'incident.resolved']);
  await expect
    .poll(async () => (await kogut.admin.get(path)).body.timeline.map(({ kind }) => kind))
    .toEqual(['opened', 'notified', 'acknowledged', 'note', 'cleared', 'resolved', 'notified']);
  expect((await kogut.admin.get(path)).body).toMatchObject({
    acknowledgedBy: 'admin@acme.test',
    alerts: [{ check: null, detail: 'Connection refused', clearedAt: expect.any(Number) }],
    cause: { confidence: 'none', causes: [] },
    impact: null,
  });
  expect(await list('?range=1h')).toHaveLength(1);
  expect(await list('?from=0&to=1000')).toEqual([]);
  await receiver.stop();
});

test('an unknown incident is a 404', async () => {
  const path = '/api/v1/incidents/0000000000000000';
  expect((await kogut.admin.get(path)).status).toBe(404);
  expect((await kogut.admin.post(`${path}/ack`)).status).toBe(404);
  expect((await kogut.admin.post(`${path}/notes`, { text: 'hello' })).status).toBe(404);
});

test('reminders are adjustable', async () => {
  const read = async () => (await kogut.admin.get('/api/v1/settings')).body.reminders;
  const set = (body) => kogut.admin.put('/api/v1/settings/reminders', body);
  expect(await read()).toEqual({ criticalMs: HOUR, warningMs: DAY, managed: false });
  expect((await set({ criticalMs: 5, warningMs: 0 })).status).toBe(422);
  expect((await set({ criticalMs: 0, warningMs: 30 * DAY })).status).toBe(204);
  expect(await read()).toEqual({ criticalMs: 0, warningMs: 30 * DAY, managed: false });
});
