import { expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { counter } from '@/lib/platform/metrics';
import { pruneWorkers } from '@/lib/platform/status/worker-reports';
import { useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });

const scrape = async () => (await kogut.admin.get('/metrics')).body.split('\n');

function addWorker(id, ago, value) {
  const metrics = [
    { name: 'test_held', help: 'Held', type: 'gauge', aggregator: 'sum', values: [{ labels: {}, value }] },
  ];
  return db().$client`
    insert into workers (id, seen_at, metrics)
    values (${id}, now() - ${ago}::interval, ${JSON.stringify(metrics)}::jsonb)`;
}

test('every promised metric is there before anything has happened', async () => {
  expect((await kogut.admin.get('/metrics')).headers.get('content-type')).toContain(
    'text/plain; version=0.0.4',
  );
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      '# TYPE kogut_check_runs_total counter',
      expect.stringMatching(/^kogut_check_runs_total(\{.*\})? 0$/),
      'kogut_writer_commits_total 0',
      'kogut_agent_unknown_frames_total 0',
      'kogut_agents_connected 0',
      'kogut_outbox_due 0',
      'kogut_engine_up 0',
      ...['tracker', 'ping', 'deploy', 'change', 'agent'].map(
        (endpoint) => `kogut_ingest_accepted_total{endpoint="${endpoint}"} 0`,
      ),
      ...['invalid', 'unknown_site', 'bot', 'extension', 'rate_limited', 'queue_full'].map(
        (reason) => `kogut_ingest_rejected_total{reason="${reason}"} 0`,
      ),
    ]),
  );
});

test('health follows the worker', async () => {
  const health = async () => {
    const { status, body } = await kogut.anonymous.get('/healthz');
    return [status, body];
  };
  expect(await health()).toEqual([503, 'no worker is running']);
  await kogut.startWorker();
  expect(await health()).toEqual([200, 'ok']);
  expect(await scrape()).toContain('kogut_engine_up 1');
  await kogut.stopWorker();
  expect(await health()).toEqual([503, 'no worker is running']);
});

test("a worker's counts join those of others and outlast it", async () => {
  await db().$client`insert into counter_totals values ('test_done_total', '{"kind":"a"}', 'Done', 10)`;
  const done = counter({ name: 'test_done_total', help: 'Done', labelNames: ['kind'] });
  await kogut.startWorker();
  done.inc({ kind: 'a' }, 2);
  await expect.poll(scrape).toContain('test_done_total{kind="a"} 12');
  done.inc({ kind: 'a' });
  await kogut.stopWorker();
  for (const lines of await Promise.all([scrape(), scrape()]))
    expect(lines).toContain('test_done_total{kind="a"} 13');
});

test('gauges come from the workers that run, and dead ones are pruned', async () => {
  await addWorker('a', '-1 min', 1);
  await addWorker('b', '-1 min', 2);
  await addWorker('dead', '1 hour', 40);
  expect(await scrape()).toEqual(expect.arrayContaining(['test_held 3', 'kogut_engine_up 1']));
  await pruneWorkers();
  expect((await db().$client`select id from workers order by id`).map(({ id }) => id)).toEqual(['a', 'b']);
});
