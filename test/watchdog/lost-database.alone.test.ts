import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HeldRuns } from '@/lib/checks/engine/held-runs';
import { startChecks } from '@/lib/checks/engine/start';
import { channelInput } from '@/lib/notify/input';
import { addChannel } from '@/lib/notify/save';
import { now } from '@/lib/platform/clock';
import { closeDatabase, db, transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { runningWorkerIds, startPresence } from '@/lib/platform/workers/presence';
import { Alarm } from '@/lib/watchdog/alarm';
import { startWatchdogCalls } from '@/lib/watchdog/start-calls';
import { storeTarget } from '@/lib/watchdog/stored';
import { watchDatabase } from '@/lib/watchdog/watch-database';
import { add, firingAlerts, PROJECT, rowOf } from '../checks/support';
import { recorderForTest } from '../client/support';
import { useDatabase } from '../support/database';
import { startRelay } from './relay';

vi.mock('@/lib/platform/workers/presence', { spy: true });

useDatabase({ perTest: true });
const TIMINGS = { lookMs: 400, turnMs: HOUR, firstRetryMs: 10 };
const running = [];
let relay;
beforeEach(async () => {
  relay = await startRelay(process.env.DATABASE_URL);
  process.env.DATABASE_URL = relay.url;
});
afterEach(async () => {
  vi.useRealTimers();
  relay.set('open');
  for (const part of running.splice(0).reverse()) await part.stop();
  await closeDatabase();
  relay.stop();
});

const eventsOf = ({ requests }) => requests.map(({ body }) => JSON.parse(body).event);
const isReachable = () => db().$client`select`.then(Boolean, () => false);

async function addReceiver() {
  const receiver = await recorderForTest();
  const input = channelInput.parse({ kind: 'webhook', name: 'ops', url: receiver.url, allowPrivate: true });
  await transaction((tx) => addChannel(tx, PROJECT, input));
  return receiver;
}

async function startWatchers(ids, timings) {
  for (const id of ids) running.push(await startPresence(id));
  for (const id of ids) running.push(await watchDatabase(id, timings));
}

test.each(['refusing', 'hanging'])(
  'with the database %s, checks go on and channels are told once',
  async (mode) => {
    const [site, heartbeat] = [await recorderForTest(), await recorderForTest()];
    await add('site', { target: site.url, retries: 0 });
    await transaction((tx) =>
      storeTarget(tx, { kind: 'heartbeat', source: 'panel' }, { url: heartbeat.url }),
    );
    await startWatchers(['a', 'b'], TIMINGS);
    const receiver = await addReceiver();
    const engine = await startChecks('a');
    running.push(engine, await startWatchdogCalls(engine, 200));
    await expect.poll(() => Math.min(site.requests.length, heartbeat.requests.length - 2)).toBeGreaterThan(0);

    relay.set(mode);
    site.status = 500;
    const runs = site.requests.length;
    await expect.poll(() => eventsOf(receiver)).toEqual(['kogut.unhealthy']);
    const calls = heartbeat.requests.length;
    await expect.poll(() => site.requests.length).toBeGreaterThan(runs + 2);
    expect(heartbeat.requests).toHaveLength(calls);

    const returnedAt = now();
    relay.set('open');
    await expect.poll(() => eventsOf(receiver)).toEqual(['kogut.unhealthy', 'kogut.healthy']);
    await expect.poll(firingAlerts).toEqual([expect.stringContaining('critical')]);
    const failedMeanwhile = () =>
      db().$client`select from run_details where status = 'down' and ts < ${returnedAt}`;
    await expect.poll(async () => (await failedMeanwhile()).length).toBeGreaterThan(0);
    await expect.poll(() => heartbeat.requests.length).toBeGreaterThan(calls);
  },
);

test('ten seconds away say nothing, twenty do, and a second worker speaks five minutes later', async () => {
  const receiver = await addReceiver();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  await startWatchers(['a', 'b']);
  const pass = (ms) => vi.advanceTimersByTime(ms);
  const raised = vi.spyOn(Alarm.prototype, 'raise');

  relay.set('hanging');
  pass(10_000);
  relay.set('open');
  await Promise.allSettled(runningWorkerIds.mock.results.map(({ value }) => value));
  relay.set('hanging');
  pass(15_000);
  expect(raised).toHaveBeenCalledTimes(0);
  pass(5000);
  expect(raised).toHaveBeenCalledTimes(1);
  pass(5 * MINUTE - 5000);
  expect(raised).toHaveBeenCalledTimes(1);
  pass(5000);
  expect(raised).toHaveBeenCalledTimes(2);
  await expect.poll(() => eventsOf(receiver)).toEqual(['kogut.unhealthy', 'kogut.unhealthy']);
});

test('of more runs than can be held, the newest are stored on the return', async () => {
  const { id, serial, projectId, serviceId } = await rowOf(await add('site'));
  const check = { id, serial, projectId, serviceId };
  const held = new HeldRuns();
  const first = now() - HOUR;
  const hold = (from, to) => {
    for (let run = from; run < to; run++)
      held.add({
        check,
        ts: first + run,
        status: 'up',
        latencyMs: 1,
        detail: run % 5000 ? null : `run ${run}`,
      });
  };

  relay.set('refusing');
  hold(0, 100_000);
  await expect(held.storeSome()).rejects.toThrow();
  hold(100_000, 210_000);
  relay.set('open');
  await expect.poll(isReachable).toBe(true);
  while (held.isBehind) await held.storeSome();
  await held.storeSome();

  const stored = await db().$client`select detail from run_details order by ts`;
  expect(stored.map(({ detail }) => detail)).toEqual(
    Array.from({ length: 40 }, (_, i) => `run ${(i + 2) * 5000}`),
  );
});
