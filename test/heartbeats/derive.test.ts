import { beforeEach, expect, test } from 'vitest';
import { deleteChecks } from '@/lib/checks/delete';
import { addCheck, changeCheck, setPaused } from '@/lib/checks/edit';
import { deriveHeartbeats } from '@/lib/checks/heartbeats/derive';
import { attend, noteTrouble } from '@/lib/checks/heartbeats/downtime';
import { findByToken } from '@/lib/checks/heartbeats/find-by-token';
import { appendPing } from '@/lib/checks/heartbeats/queue';
import { recordQueuedRuns } from '@/lib/checks/heartbeats/run-queue';
import { replaceToken } from '@/lib/checks/heartbeats/tokens';
import { checkInput } from '@/lib/checks/input';
import { newestBeats } from '@/lib/checks/runs/beats';
import { checkUptime } from '@/lib/checks/runs/stats';
import { applyConfig } from '@/lib/config/apply';
import { parseConfig } from '@/lib/config/parse';
import { db, transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { firingAlerts, PROJECT, rowOf } from '../checks/support';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';

useDatabase({ perTest: true });

const inputOf = (fields) =>
  checkInput.parse({
    kind: 'heartbeat',
    name: 'job',
    service: 'jobs',
    everyMs: HOUR,
    graceMs: 10 * MINUTE,
    ...fields,
  });
const ping = (signal = 'success', more = {}) => appendPing(id, { signal, ...more });
const edit = (fields) => transaction((tx) => changeCheck(tx, PROJECT, id, inputOf(fields)));
const beats = async () => (await newestBeats(await rowOf(id), 1000)).map(({ status }) => status);
const silence = (part, minutes) =>
  db()
    .$client`update ping_attendance set seen_at = now() - ${minutes}::int * interval '1 min' where part = ${part}`;

async function work() {
  while (await deriveHeartbeats());
  await recordQueuedRuns();
}

async function after(minutes) {
  clock.advance(minutes * MINUTE);
  await work();
  return (await rowOf(id)).status;
}

let clock, id;
beforeEach(async () => {
  clock = stopClockAt('2027-01-04T00:00Z');
  id = await transaction((tx) => addCheck(tx, PROJECT, inputOf()));
  clock.advance(10);
  await ping();
  await work();
});

test('a missed ping alerts, counts against uptime, and the next ping ends it', async () => {
  expect([await after(69), await after(2), await after(120)]).toEqual(['up', 'down', 'down']);
  expect(await firingAlerts()).toEqual(['critical: job is down']);
  expect((await checkUptime(await rowOf(id))).day).toBe(25);
  await ping();
  expect(await after(0)).toBe('up');
  expect(await firingAlerts()).toEqual([]);
});

test.each(['web', 'worker'])('nobody is blamed while %s was off', async (part) => {
  await attend(part);
  clock.advance(90 * MINUTE);
  await silence(part, 40);
  if (part === 'web') expect(await after(0)).toBe('up');
  await attend(part);
  expect([await after(0), await after(39), await after(2)]).toEqual(['up', 'up', 'down']);
  expect(await beats()).toEqual(['up', 'down']);
});

test('nobody is blamed for a moment in which the database refused pings', async () => {
  clock.advance(HOUR);
  noteTrouble();
  await attend('worker');
  expect([await after(20), await after(60)]).toEqual(['up', 'down']);
});

test('deadlines count again once pings show that web has moved to a serverless host', async () => {
  await attend('web');
  clock.advance(5 * MINUTE);
  await silence('web', 5);
  await ping();
  expect(await after(0)).toBe('up');
  expect(await after(71)).toBe('down');
});

test('a backlog fills history and pages nobody, even when it takes several passes', async () => {
  const output = 'x'.repeat(10_000);
  await Promise.all(Array.from({ length: 250 }, () => ping('fail', { output })));
  clock.advance(MINUTE);
  await ping();
  expect(await deriveHeartbeats()).toBe(true);
  expect(await firingAlerts()).toEqual([]);
  expect(await after(1)).toBe('up');
  expect(await db().$client`select 1 from alerts union all select 1 from alert_changes`).toHaveLength(0);
  expect(await beats()).toHaveLength(252);
});

test('several workers count each ping once', async () => {
  await Promise.all(Array.from({ length: 20 }, () => ping()));
  await Promise.all([work(), work(), work()]);
  expect((await db().$client`select 1 from heartbeat_run_queue`).length).toBe(0);
  await ping('fail');
  await deriveHeartbeats();
  await Promise.all([recordQueuedRuns(), recordQueuedRuns()]);
  clock.advance(MINUTE);
  expect((await checkUptime(await rowOf(id))).day).toBeCloseTo((100 * 21) / 22);
});

test('a rename keeps the deadline, and a new schedule counts from the edit', async () => {
  await after(50);
  await edit({ name: 'renamed', service: 'moved' });
  expect(await after(21)).toBe('down');
  await ping();
  await after(50);
  await edit({ everyMs: 5 * MINUTE });
  expect([await after(0), await after(14), await after(2)]).toEqual(['up', 'up', 'down']);
});

test('a paused heartbeat is never late, and a resumed one counts from then', async () => {
  await transaction((tx) => setPaused(tx, PROJECT, id, true));
  expect(await after(600)).toBe('paused');
  await transaction((tx) => setPaused(tx, PROJECT, id, false));
  expect([await after(69), await after(2)]).toEqual(['pending', 'down']);
});

test('pings of a deleted heartbeat hold up nothing', async () => {
  await ping();
  await transaction((tx) => deleteChecks(tx, [{ id }]));
  await work();
  expect(await db().$client`select 1 from ping_queue`).toHaveLength(0);
});

const entry = (name, token) =>
  `[[service.check]]\nname = "${name}"\nkind = "heartbeat"\nevery = "1h"\nping_token = "${token}"\n`;
const parse = (...entries) => parseConfig(`[[service]]\nname = "jobs"\n${entries.join('')}`, {});
const apply = (...entries) => transaction((tx) => applyConfig(tx, parse(...entries).config));

test("the file's token works beside a made one, and leaves with the file", async () => {
  await apply(entry('job', 'first-token'));
  const made = await transaction((tx) => replaceToken(tx, id));
  expect(made.replaced).toBe(false);
  const owners = () =>
    Promise.all(
      ['first-token', 'second-token', made.token].map(async (token) => (await findByToken(token))?.id),
    );
  expect(await owners()).toEqual([id, undefined, id]);
  await apply(entry('job', 'second-token'));
  expect(await owners()).toEqual([undefined, id, id]);
  await apply();
  expect(await owners()).toEqual([undefined, undefined, undefined]);
});

test('a token that is used twice is a fault with its line', () => {
  const { faults } = parse(entry('a', 'same-token'), entry('b', 'same-token'));
  expect(faults).toMatchObject([{ line: 12 }]);
  expect(JSON.stringify(faults)).toContain('is used by another heartbeat');
  expect(JSON.stringify(faults)).not.toContain('same-token');
});
