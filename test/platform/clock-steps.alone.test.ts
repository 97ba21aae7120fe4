import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { planOf, replan, rewind } from '@/lib/checks/heartbeats/pulse';
import { rewindWaits } from '@/lib/incidents/rewind-waits';
import { claimDue } from '@/lib/notify/outbox/claim';
import { enqueue } from '@/lib/notify/outbox/queue';
import { db } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { startJobs } from '@/worker/cron';
import { useDatabase } from '../support/database';

useDatabase();
afterEach(() => vi.useRealTimers());

function step(byMs) {
  const to = Date.now() + byMs;
  vi.useFakeTimers({ toFake: ['Date'], now: to, shouldAdvanceTime: true });
}

test('jobs go on after the clock steps back', async () => {
  const run = vi.fn(async () => {});
  const jobs = startJobs([{ name: 'often', schedule: '* * * * * *', run }]);
  onTestFinished(() => jobs.stop());
  step(-HOUR);
  await expect.poll(() => run.mock.calls.length).toBeGreaterThan(0);
});

test('a message from before a step back does not wait for the clock to catch up', async () => {
  const message = { projectId: 'default', handler: 'any', lane: 'urgent', destination: 'a', subject: 'b' };
  await enqueue(db(), [{ ...message, payload: {}, notBefore: Date.now() }]);
  step(-HOUR);
  expect(await claimDue('worker', [])).toHaveLength(0);
  await rewindWaits(-HOUR);
  expect(await claimDue('worker', [])).toHaveLength(1);
});

test('a ping after a step back is not taken for an old one, but a slow one is', () => {
  const at = Date.now();
  const check = { revision: 1, status: 'up', statusSince: 0 };
  const pulse = replan(null, planOf({ kind: 'heartbeat', everyMs: HOUR }), check, at);
  const lastPingAfter = (lastPingAt) =>
    rewind({ ...pulse, lastPingAt }, { signal: 'fail', ts: at - 50 }, at).lastPingAt;
  expect([at + HOUR, at].map(lastPingAfter)).toEqual([at - 50, at]);
});
