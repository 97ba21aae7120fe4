import { afterEach, expect, test, vi } from 'vitest';
import { startChecks } from '@/lib/checks/engine/start';
import { db, transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { startWatchdogCalls } from '@/lib/watchdog/start-calls';
import { storeTarget } from '@/lib/watchdog/stored';
import { add } from '../checks/support';
import { recorderForTest } from '../client/support';
import { useDatabase } from '../support/database';

useDatabase({ perTest: true });
const running = [];
afterEach(async () => {
  vi.restoreAllMocks();
  for (const part of running.splice(0).reverse()) await part.stop();
});

const setHeartbeat = ({ url }) =>
  transaction((tx) => storeTarget(tx, { kind: 'heartbeat', source: 'panel' }, { url }));

async function startCaller(state, periodMs) {
  const engine = { state, condition: vi.fn(() => engine.state) };
  running.push(await startWatchdogCalls(engine, periodMs));
  engine.looksAgain = (times) => {
    engine.condition.mockClear();
    return expect.poll(() => engine.condition.mock.calls.length).toBeGreaterThan(times);
  };
  return engine;
}

test('several workers make one call per period', async () => {
  const service = await recorderForTest();
  for (let worker = 0; worker < 3; worker++) await startCaller('running', HOUR);
  await setHeartbeat(service);
  await expect
    .poll(async () => (await db().$client`select last_sent_at from watchdogs`)[0].last_sent_at)
    .not.toBeNull();
  for (const part of running.splice(0)) await part.stop();
  expect(service.requests).toHaveLength(1);
});

test('calls wait for the checks, repeat while they run, and stop while any worker is stuck', async () => {
  const service = await recorderForTest();
  await setHeartbeat(service);
  const first = await startCaller('waiting', 300);
  await first.looksAgain(5);
  expect(service.requests).toEqual([]);

  first.state = 'running';
  await expect.poll(() => service.requests.length).toBeGreaterThan(1);

  const second = await startCaller('stuck', HOUR);
  await first.looksAgain(4);
  const calls = service.requests.length;
  await first.looksAgain(12);
  expect(second.condition).toHaveBeenCalled();
  expect(service.requests).toHaveLength(calls);
});

test('an engine that keeps its lease but cannot store results is stuck', async () => {
  await add('site', { target: (await recorderForTest()).url });
  await db().$client`alter table checks add constraint frozen check (false) not valid`;
  const engine = await startChecks('worker');
  running.push(engine);
  await expect.poll(engine.condition).toBe('running');

  const real = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => real() + 2 * MINUTE);
  await expect.poll(engine.condition).toBe('stuck');
  await db().$client`alter table checks drop constraint frozen`;
  await expect.poll(engine.condition).toBe('running');
});
