import { expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { span, storeTestSpans } from '../traces/support';

const kogut = useKogut({ worker: false });
const get = async (path) => (await kogut.admin.get(`/api/v1/${path}`)).body;

test('objectives follow what is set, an incident shows its impact, and the status page no figures', async () => {
  const requests = Array.from({ length: 100 }, (_, n) =>
    span({ service: 'api', durationMs: n < 30 ? 300 : 10 }),
  );
  await storeTestSpans('default', requests);
  expect((await get('services/api/slo')).objectives).toMatchObject([
    { kind: 'availability', percent: 99, status: 'ok', budgetLeftPercent: 100 },
    { kind: 'latency', withinMs: 500, severity: 'warning', status: 'ok' },
  ]);
  expect((await get('overview')).requests.total).toMatchObject({ requests: 100, failedPercent: 0 });
  expect(await get('summary')).toMatchObject({ status: 'up' });

  await kogut.admin.put('/api/v1/services/api', {
    public: true,
    slo: { latencyMs: 200, ignoreErrors: true },
  });
  await kogut.startWorker();
  await expect.poll(async () => (await get('incidents')).incidents.length).toBe(1);
  const [{ id }] = (await get('incidents')).incidents;
  expect(await get(`incidents/${id}`)).toMatchObject({
    title: '30% of api requests are slow',
    severity: 'critical',
    alerts: [{ objective: 'latency' }],
    impact: {
      requests: {
        total: 100,
        slow: 30,
        slowPercent: 30,
        objectives: [{ withinMs: 200, burnRates: { '1h': 30 } }],
      },
    },
  });
  expect(await get('services/api')).toMatchObject({
    status: 'down',
    objectives: [{ status: 'critical', bad: 30 }],
  });
  await expect.poll(async () => (await kogut.anonymous.get('/status')).body).toMatch(/outage/i);
  expect((await kogut.anonymous.get('/status')).body).not.toMatch(/requests|budget/);
});
