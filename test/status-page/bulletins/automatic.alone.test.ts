import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { applyAlerts } from '@/lib/incidents/alerts';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { alignBulletins } from '@/lib/status-page/bulletins/automatic/pass';
import { readBulletins, readBulletinUpdate } from '@/lib/status-page/bulletins/read';
import { withBulletinsLocked } from '@/lib/status-page/bulletins/rows';
import { declare, postUpdate, remove, requireBulletin } from '@/lib/status-page/bulletins/write';
import { readPublicServices } from '@/lib/status-page/public-state';
import { mailUpdate } from '@/lib/status-page/subscribers/mail-update';
import { reconcile } from '../../support/reconcile';
import { add, PROJECT, report, rowOf, runOf } from '../../checks/support';
import { stopClockAt } from '../../support/clock';
import { useDatabase } from '../../support/database';

vi.mock('@/lib/status-page/subscribers/mail-update', { spy: true });
useDatabase({ perTest: true });

let clock, checks, watchingSince;
beforeEach(async () => {
  clock = stopClockAt('2030-03-01T12:00Z');
  watchingSince = clock.now();
  mailUpdate.mockClear();
  checks = { api: await add('api'), web: await add('web'), db: await add('db') };
  await db().$client`update services set public = true, public_name = upper(name) where name <> 'db'`;
});

async function wait(ms) {
  clock.advance(ms);
  await reconcile();
  return alignBulletins(watchingSince);
}
async function turn(name, status, fields = {}) {
  await report(await rowOf(checks[name]), runOf(status, fields));
  await wait(SECOND);
}
const states = async () => Object.fromEntries((await readPublicServices(db())).map((s) => [s.name, s.state]));
const all = () => readBulletins(db(), 0);
const story = async () => (await all()).map(({ title, updates }) => [title, ...updates.map((u) => u.status)]);
const mails = () => mailUpdate.mock.calls.length;
const onLatest = (write) =>
  withBulletinsLocked(async (tx) =>
    write(tx, await requireBulletin(tx, PROJECT, (await readBulletins(tx, 0))[0].id)),
  );
const post = (status) =>
  onLatest((tx, row) => postUpdate(tx, row, { status, text: 'Hi', notify: false }, 'me'));
const declareOn = (name, impact) =>
  withBulletinsLocked((tx) =>
    declare(tx, PROJECT, { title: 'Mine', impact, services: [name], status: 'identified', text: 'Hi' }, 'me'),
  );
const hold = (kind) => db().$client`
  insert into holds (id, project_id, kind, scope, name, starts, ends, saved_at, source, created_at)
  values (${kind}, ${PROJECT}, ${kind}, 'service', 'api', ${clock.now()}, ${clock.now() + HOUR}, 0, 'panel', 0)`;

test('a service is operational only with a check that is up', async () => {
  await turn('web', 'up');
  expect(await states()).toEqual({ API: 'unknown', WEB: 'operational' });
  await turn('web', 'unknown');
  expect((await states()).WEB).toBe('unknown');
});

test('neither a private cause nor a silence hides an outage', async () => {
  await db().$client`
    insert into service_edges (project_id, service_id, dependency_id, source)
    select a.project_id, a.id, b.id, 'panel' from services a, services b where a.name = 'api' and b.name = 'db'`;
  await hold('silence');
  await turn('db', 'down');
  expect(await all()).toEqual([]);
  await turn('api', 'down');
  expect((await states()).API).toBe('outage');
  expect(await story()).toEqual([['Outage affecting API', 'investigating']]);
});

test('an expiring certificate shows nothing, and any critical alert is an outage', async () => {
  await turn('api', 'up', {
    expiry: { kind: 'certificate', subject: 'a', issued: null, expires: clock.now() + DAY },
  });
  await wait(HOUR);
  expect(await db().$client`select from alerts where cleared_at is null`).toHaveLength(1);
  expect([(await states()).API, await all()]).toEqual(['operational', []]);

  const { serviceId } = await rowOf(checks.api);
  const alert = { severity: 'critical', title: 'errors', detail: null, serviceId, checkId: null };
  await applyAlerts(db(), [{ projectId: PROJECT, key: 'errors', at: clock.now(), alert }]);
  await wait(SECOND);
  expect((await states()).API).toBe('outage');
});

test('an outage in maintenance is told only when it outlasts it', async () => {
  await hold('maintenance');
  await turn('api', 'down');
  expect([(await states()).API, await all()]).toEqual(['maintenance', []]);
  await wait(HOUR);
  expect([(await states()).API, mails()]).toEqual(['outage', 1]);
});

test('a declared incident makes a service worse, never better, and stands in for an automatic one', async () => {
  await turn('api', 'up');
  await declareOn('api', 'degraded');
  expect((await states()).API).toBe('degraded');
  await turn('api', 'down');
  expect([(await states()).API, await story()]).toEqual(['outage', [['Mine', 'identified']]]);
});

test('slugs are readable and distinct', async () => {
  await db().$client`
    update services set public = true, created_at = ascii(name),
      public_name = case name when 'api' then 'Café / API' when 'db' then 'cafe api' else '!' end`;
  expect((await readPublicServices(db())).map(({ slug }) => slug)).toEqual([
    'service',
    'cafe-api',
    'cafe-api-2',
  ]);
});

test('services that fail together share one, which ends when all have stayed healthy', async () => {
  await turn('api', 'down');
  await turn('web', 'down');
  await turn('api', 'up');
  await wait(HOUR);
  expect(await story()).toEqual([['Outage affecting API and WEB', 'investigating']]);
  await turn('web', 'up');
  const recoveredAt = clock.now();
  await wait(MINUTE);
  expect(await story()).toEqual([
    ['Outage affecting API and WEB', 'resolved', 'monitoring', 'investigating'],
  ]);
  expect([(await all())[0].resolvedAt, mails()]).toEqual([recoveredAt, 2]);
});

test('degraded is told after five minutes, and an outage makes the same one worse', async () => {
  await turn('api', 'degraded');
  await wait(4 * MINUTE);
  expect([(await states()).API, await all()]).toEqual(['degraded', []]);
  await wait(MINUTE);
  expect(await story()).toEqual([['Degraded performance affecting API', 'investigating']]);
  await turn('api', 'down');
  expect(await story()).toEqual([['Outage affecting API', 'investigating', 'investigating']]);
});

test('flapping makes one bulletin and few mails', async () => {
  for (const seconds of fc.sample(fc.integer({ min: 1, max: 1200 }), { seed: 4, numRuns: 20 })) {
    await turn('api', 'down');
    await turn('api', 'up');
    await wait(seconds * SECOND);
  }
  await wait(HOUR);
  const bulletins = await all();
  expect(bulletins).toMatchObject([{ status: 'resolved' }]);
  expect(mails()).toBeLessThanOrEqual(10);
  expect(bulletins[0].updates.length).toBeLessThanOrEqual(15);
});

test('one that a person works on stays open, until they say monitoring', async () => {
  await turn('api', 'down');
  await post('identified');
  await turn('api', 'up');
  await wait(DAY);
  expect([(await states()).API, (await all())[0].status]).toEqual(['operational', 'identified']);
  await post('monitoring');
  await wait(SECOND);
  await wait(14 * MINUTE);
  expect((await all())[0].status).toBe('monitoring');
  await wait(MINUTE);
  expect((await all())[0].status).toBe('resolved');
});

test.each([
  ['resolved', () => post('resolved'), 1],
  ['deleted', () => onLatest(remove), 0],
])('one that a person %s does not come back for the same outage', async (_, close, left) => {
  await turn('api', 'down');
  await close();
  await wait(HOUR);
  expect([(await states()).API, (await all()).length, mails()]).toEqual(['outage', left, 1]);
  await turn('api', 'up');
  await turn('api', 'down');
  expect([(await all()).length, mails()]).toEqual([left + 1, 2]);
});

test('a service that is made private leaves every bulletin', async () => {
  await turn('api', 'down');
  await turn('web', 'down');
  const [{ updates }] = await all();
  await db().$client`update services set public = false where name = 'api'`;
  expect(JSON.stringify([await all(), await readBulletinUpdate(db(), updates[0].id)])).not.toMatch(/api/i);
  expect(await story()).toEqual([['Outage affecting WEB', 'investigating']]);
  await db().$client`update services set public = false`;
  expect([await all(), await readBulletinUpdate(db(), updates[0].id)]).toEqual([[], null]);
  expect([await wait(SECOND), await wait(MINUTE), await wait(SECOND)]).toEqual([true, false, false]);
});

test('several workers open one', async () => {
  await report(await rowOf(checks.api), runOf('down'));
  await Promise.all([1, 2, 3, 4].map(() => alignBulletins(watchingSince)));
  expect([(await all()).length, mails()]).toEqual([1, 1]);
});

test('after downtime, neither an old end nor an unconfirmed failure is mailed', async () => {
  await turn('api', 'down');
  await turn('api', 'up');
  await report(await rowOf(checks.web), runOf('down'));
  watchingSince = clock.advance(DAY);
  await wait(SECOND);
  expect([(await all()).map(({ status }) => status), mails()]).toEqual([['resolved'], 1]);
  await wait(2 * MINUTE);
  expect((await story())[0]).toEqual(['Outage affecting WEB', 'investigating']);
});
