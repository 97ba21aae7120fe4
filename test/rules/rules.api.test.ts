import { expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { push } from './push';

const kogut = useKogut();
const get = async (path) => (await kogut.admin.get(`/api/v1${path}`)).body;
const PATIENT = { timeout: 20_000 };

test.each([
  ['1 + 1', 'single number'],
  ['"text"', 'gives text'],
  ['up[5m]', 'range of samples'],
  ['nonsense(up)', 'nonsense'],
])('%s is refused', async (promql, cause) => {
  const { status, body } = await kogut.admin.post('/api/v1/rules', { name: 'bad', promql });
  expect(status).toBe(422);
  expect(body.errors).toEqual([{ field: 'promql', message: expect.stringContaining(cause) }]);
});

test('a critical rule takes its service down, outlives a restart, and shows the public none of its words', async () => {
  await push('jobs_waiting', [[{ queue: 'secret-queue' }, 1204]]);
  await kogut.admin.put('/api/v1/services/api', { public: true });
  const rule = {
    name: 'secret backlog',
    service: 'api',
    promql: 'jobs_waiting > 1000',
    severity: 'Critical',
    everyMs: 1000,
  };
  const { id } = (await kogut.admin.post('/api/v1/rules', rule)).body;
  expect((await kogut.admin.post('/api/v1/rules', rule)).status).toBe(409);

  await expect.poll(async () => (await get('/incidents')).incidents, PATIENT).toHaveLength(1);
  const [incident] = (await get('/incidents')).incidents;
  expect(await get(`/incidents/${incident.id}`)).toMatchObject({
    title: 'secret backlog (secret-queue)',
    alerts: [{ rule: id }],
  });
  expect((await get('/services/api')).status).toBe('down');
  expect((await get('/services')).services).toMatchObject([{ status: 'down' }]);
  expect((await get('/summary')).status).toBe('down');
  expect((await kogut.admin.delete('/api/v1/services/api')).status).toBe(409);
  const published = async () => JSON.stringify(await get('/status-preview'));
  await expect.poll(published, PATIENT).toContain('outage');
  expect(await published()).not.toContain('secret');
  expect(await get(`/rules/preview?promql=${encodeURIComponent(rule.promql)}&range=1h`)).toMatchObject({
    total: 1,
    chart: { query: 'jobs_waiting', threshold: 1000 },
  });

  await kogut.stopWorker();
  await push('jobs_waiting', [[{ queue: 'secret-queue' }, 2000]]);
  await kogut.startWorker();
  await expect.poll(async () => (await get(`/rules/${id}`)).instances[0].value, PATIENT).toBe('2000');
  await push('jobs_waiting', [[{ queue: 'secret-queue' }, 3]]);
  await expect
    .poll(async () => (await get(`/rules/${id}`)).alerts, PATIENT)
    .toMatchObject([{ incident: incident.id, clearedAt: expect.any(Number), clearReason: null }]);
  expect((await get('/services/api')).status).toBe('pending');
});
