import { afterAll, beforeAll, expect, test } from 'vitest';
import { bodyOf, startTarget } from '../../checks/support';
import { ADMIN, useKogut } from '../../support/kogut';

const kogut = useKogut();
const PATH = '/api/v1/status-page/incidents';
const declaration = { title: 'Cards fail', impact: 'Degraded', services: ['pay'], text: 'Looking\ninto it' };
const listed = async () => (await kogut.admin.get(PATH)).body.incidents;
const published = async () => (await kogut.admin.get('/api/v1/status-page/services')).body.services;

let target;
beforeAll(async () => {
  target = await startTarget();
  await kogut.admin.put('/api/v1/services/pay', { public: true, publicName: 'Payments', group: 'Shop' });
  await kogut.admin.put('/api/v1/services/db', {});
});
afterAll(() => target.stop());

test('an incident is declared, updated, corrected, resolved and deleted', async () => {
  const { id } = (await kogut.admin.post(PATH, declaration)).body;
  expect(await published()).toMatchObject([
    { name: 'pay', publicName: 'Payments', group: 'Shop', slug: 'payments', state: 'degraded' },
  ]);
  const update = await kogut.admin.post(`${PATH}/${id}/updates`, { status: 'resolved', text: 'Fxied' });
  await kogut.admin.put(`${PATH}/updates/${update.body.id}`, { text: 'Fixed' });
  await kogut.admin.put(`${PATH}/${id}`, { title: 'Cards failed' });
  expect(await listed()).toMatchObject([
    {
      title: 'Cards failed',
      status: 'resolved',
      resolvedAt: expect.any(Number),
      services: [{ name: 'Payments' }],
      updates: [
        { text: 'Fixed', editedAt: expect.any(Number) },
        { status: 'investigating', text: 'Looking\ninto it', editedAt: null },
      ],
    },
  ]);
  expect(await published()).toMatchObject([{ state: 'unknown' }]);
  expect((await kogut.admin.delete(`${PATH}/${id}`)).status).toBe(204);
  expect(await listed()).toEqual([]);
});

test.each([
  ['services', { services: ['db'] }],
  ['title', { title: ' ' }],
  ['status', { status: 'fixed' }],
  ['incident', { incident: 'nothing' }],
])('a bad %s is refused, and nothing is published', async (field, fault) => {
  const answer = await kogut.admin.post(PATH, { ...declaration, ...fault });
  expect([answer.status, answer.body.errors[0].field, await listed()]).toEqual([422, field, []]);
});

test("an outage opens one, and an update to it shows on the team's timeline", async () => {
  target.status = 503;
  await kogut.admin.post('/api/v1/checks', bodyOf('pay', target.url, { retries: 0 }));
  await expect.poll(listed).toMatchObject([{ title: 'Outage affecting Payments', automatic: true }]);
  const incidents = async () => (await kogut.admin.get('/api/v1/incidents')).body.incidents;
  await expect.poll(incidents).toHaveLength(1);
  const [{ id }] = await listed();
  expect((await kogut.admin.put(`${PATH}/${id}`, { impact: 'degraded' })).status).toBe(422);
  await kogut.admin.post(`${PATH}/${id}/updates`, { status: 'identified', text: 'Found it' });
  const { timeline } = (await kogut.admin.get(`/api/v1/incidents/${(await incidents())[0].id}`)).body;
  expect(timeline.filter(({ kind }) => kind === 'published')).toMatchObject([
    { title: 'Public update posted', detail: 'Identified: Found it', by: ADMIN.email },
  ]);
});

test('without a worker, the panel calls nothing operational either', async () => {
  target.status = 200;
  await kogut.admin.put('/api/v1/services/docs', { public: true });
  await kogut.admin.post('/api/v1/checks', bodyOf('docs', target.url));
  const state = async () => (await published()).find(({ name }) => name === 'docs').state;
  await expect.poll(state).toBe('operational');
  await kogut.stopWorker();
  expect(await state()).toBe('unknown');
});
