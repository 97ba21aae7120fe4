import { expect, test } from 'vitest';
import { deleteChecks } from '@/lib/checks/delete';
import { changeCheck, setPaused } from '@/lib/checks/edit';
import { readDetail } from '@/lib/checks/read-detail';
import { readHistory } from '@/lib/checks/read-history';
import { recordRuns } from '@/lib/checks/runs/record';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { add, firingAlerts, inputOf, PROJECT, report, rowOf, runOf } from './support';

useDatabase({ perTest: true });

const START = Date.UTC(2027, 2, 1, 12);
const expiry = {
  kind: 'certificate',
  subject: 'a.test',
  issued: START - 80 * DAY,
  expires: START + 10 * DAY,
};

async function run(id, status, fields) {
  const check = await rowOf(id);
  const counted = runOf(status, fields);
  await recordRuns([{ ...counted, check }]);
  await report(check, counted);
}

test('pages hold every item once and never split a timestamp', async () => {
  const clock = stopClockAt(START);
  const id = await add('a');
  await run(id, 'down', { expiry });
  for (const status of ['down', 'degraded', 'up', 'up', 'down']) {
    clock.advance(1000);
    await run(id, status, { expiry });
  }
  const check = await rowOf(id);
  const { items: all } = await readHistory(check, undefined, 100);
  expect(all.map(({ title }) => title)).toEqual([
    ...['a is down', 'Failed run', 'a is up', 'a is degraded', 'Degraded run', 'Failed run'],
    ...['The certificate of a is expiring', 'a is down', 'Failed run'],
  ]);

  for (let limit = 1; limit <= all.length; limit++) {
    const pages = [await readHistory(check, undefined, limit)];
    while (pages.at(-1).next !== null) pages.push(await readHistory(check, pages.at(-1).next, limit));
    expect(pages.flatMap(({ items }) => items)).toEqual(all);
    for (const { items } of pages) {
      const isOneTimestamp = items[0].ts === items.at(-1).ts;
      expect(items.length <= limit || isOneTimestamp).toBe(true);
    }
  }
});

test('five hours without kogut are a gap, neither up nor down', async () => {
  const clock = stopClockAt(START);
  const id = await add('a');
  await run(id, 'down');
  clock.advance(5 * HOUR);
  await run(id, 'up');
  const { uptime, series } = await readDetail(await rowOf(id), { from: START, to: clock.now() + MINUTE });
  expect(uptime).toEqual({ day: 50, month: 50, year: 50 });
  expect(new Set(series.p50.slice(1, -1))).toEqual(new Set([null]));
  expect(new Set([...series.up.slice(1, -1), ...series.down.slice(1, -1)])).toEqual(new Set([0]));
});

test('down is critical; degraded and an expiring certificate are warnings; unknown clears nothing', async () => {
  const clock = stopClockAt(START);
  const id = await add('API health');
  const certificate = 'warning: The certificate of API health is expiring';
  for (const [status, fields, alerts] of [
    ['degraded', { expiry }, ['warning: API health is degraded', certificate]],
    ['down', {}, ['critical: API health is down', certificate]],
    ['unknown', {}, ['critical: API health is down', certificate]],
    ['up', { expiry }, [certificate]],
    ['up', { expiry: { ...expiry, expires: START + 90 * DAY } }, []],
  ]) {
    clock.advance(1000);
    await run(id, status, fields);
    expect(await firingAlerts()).toEqual(alerts);
  }
});

test.each([
  ['pausing', (tx, id) => setPaused(tx, PROJECT, id, true)],
  ['deleting', (tx, id) => deleteChecks(tx, [{ id }])],
])('%s ends the alerts, and a result that was on its way is dropped', async (_, act) => {
  stopClockAt(START);
  const id = await add('a');
  await run(id, 'degraded', { expiry });
  const before = await rowOf(id);
  await transaction((tx) => act(tx, id));
  expect(await report(before, runOf('down'))).toEqual([id]);
  expect(await firingAlerts()).toEqual([]);
  expect(await db().$client`select from check_changes where status = 'down'`).toHaveLength(0);
});

test('the expiry survives a new path, but not a new port', async () => {
  stopClockAt(START);
  const id = await add('a', { target: 'https://a.test/' });
  await run(id, 'up', { expiry });
  const retarget = (target) => transaction((tx) => changeCheck(tx, PROJECT, id, inputOf('a', { target })));
  await retarget('https://a.test/health');
  expect((await rowOf(id)).expiry).toMatchObject({ expires: expiry.expires, seen: START });
  await retarget('https://a.test:8443/health');
  expect((await rowOf(id)).expiry).toBeNull();
  expect(await firingAlerts()).toEqual([]);
});
