import { describe, expect, test } from 'vitest';
import { applyAlerts } from '@/lib/incidents/alerts';
import { countOpenIncidents } from '@/lib/incidents/list';
import { pruneIncidents } from '@/lib/incidents/prune';
import { readReminders, saveReminders, syncFileReminders } from '@/lib/incidents/reminders';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { reconcile } from '../support/reconcile';
import { clear, down, START, useStory, warn } from './story';

const story = useStory();
const OPENED = 'opened: checkout is down';
const AGAIN = 'opened: Again: checkout is down';
const RESOLVED = 'resolved: Resolved: checkout is down';
const REMINDER = 'reminder: Still open: checkout is down';
const CERTIFICATE = 'certificate expires in 9 days';

describe('an outage', () => {
  test('is told once, and so is its end', async () => {
    await down();
    const [opened] = await story.hears([OPENED]);
    expect(opened.text).toBe('checkout is down\nConnection refused\nSince 12:00 UTC (0 s)');
    expect(opened.url).toBe(`http://127.0.0.1:3000/incidents/${opened.incident.id}`);

    // A restarted worker says it again.
    await down();
    expect(await db().$client`select from alert_changes`).toHaveLength(0);
    await story.after('14m', []);
    await clear();
    await clear();
    const [resolved] = await story.hears([RESOLVED]);
    expect(resolved.text).toContain('Recovered at 12:14 UTC after 14 min');
    expect(resolved.incident).toMatchObject({
      service: 'checkout',
      openedAt: START,
      resolvedAt: START + 14 * MINUTE,
    });
    const { timeline } = await story.latest();
    expect(timeline.filter(({ recovered }) => recovered)).toHaveLength(2);
    expect(timeline.map(({ kind }) => kind)).toEqual([
      'opened',
      'notified',
      'cleared',
      'resolved',
      'notified',
    ]);
  });

  test('names its service when the title does not', async () => {
    await down('health', { title: 'Health is down' });
    const [opened] = await story.hears(['opened: Health is down']);
    await clear();
    const [resolved] = await story.hears(['resolved: Resolved: Health is down']);
    for (const { text } of [opened, resolved]) expect(text.split('\n')[1]).toBe('Service: checkout');
  });

  test('that ends between two passes is not lost', async () => {
    await down();
    story.skip('2s');
    await clear();
    const [opened] = await story.hears([OPENED, RESOLVED]);
    expect(opened.text).toContain('before this could be delivered');
  });

  test('gathers its service, follows the leading alert, and ends with the last', async () => {
    await down();
    await story.after('1s', [OPENED]);
    await down('pay', { title: 'payments fail' });
    await down('health', { detail: 'Timed out' });
    await story.hears([]);
    expect(await story.incidents()).toMatchObject([{ title: 'checkout is down', detail: 'Timed out' }]);
    await clear();
    await story.hears([]);
    expect(await story.incidents()).toMatchObject([{ title: 'payments fail', resolvedAt: null }]);
    await clear('pay');
    await story.hears(['resolved: Resolved: payments fail']);
  });

  test('of another service, or of none, is its own incident', async () => {
    await down();
    await story.hears([OPENED]);
    for (const [key, service] of [
      ['a', 'search'],
      ['b', null],
      ['c', null],
    ]) {
      await down(key, { service, title: `${key} is down` });
      await story.hears([`opened: ${key} is down`]);
    }
    expect(await countOpenIncidents(['default'])).toBe(4);
  });

  test('of a deleted service is closed, not called recovered, and still reads well', async () => {
    await down();
    await story.hears([OPENED]);
    await clear('health', { reason: 'the check was deleted' });
    await db().$client`delete from services`;
    const [closed] = await story.hears(['resolved: Closed: checkout is down']);
    expect(closed.text).toContain('No recovery was seen: the check was deleted');
    expect(await story.latest()).toMatchObject({ service: 'checkout', alerts: [{ service: 'checkout' }] });
    const { closeReason, timeline } = await story.latest();
    expect(closeReason).toBe('the check was deleted');
    expect(timeline.filter(({ recovered }) => recovered)).toEqual([]);
  });

  test('names the alerts that were paused rather than recovered', async () => {
    await down();
    await down('pay', { title: 'payments fail' });
    const [opened] = await story.hears([OPENED]);
    expect(opened.text).toContain('Also: payments fail');
    await clear('pay', { reason: 'the check was paused' });
    await clear();
    const [resolved] = await story.hears([RESOLVED]);
    expect(resolved.text).toContain('Not seen to recover: payments fail (the check was paused)');
  });

  test('follows its check to another service', async () => {
    await down();
    await story.hears([OPENED]);
    await down('health', { service: 'shop', title: 'shop is down' });
    await story.hears(['resolved: Closed: checkout is down', 'opened: shop is down']);
  });

  test('survives evidence that PostgreSQL cannot store', async () => {
    await down('health', { detail: `a\0b\ud800${'😀'.repeat(5000)}` });
    const [{ text }] = await story.hears([OPENED]);
    expect(text).toContain('a�b�😀');
    expect(text.length).toBeLessThan(1000);
  });

  test('is pruned 400 days after it ends, and never while open', async () => {
    await down();
    await down('other', { service: 'search', title: 'search is down' });
    await clear();
    await story.ops.stop();
    await reconcile();
    story.skip('400d');
    await pruneIncidents();
    expect(await story.incidents()).toHaveLength(2);
    story.skip('1s');
    await pruneIncidents();
    expect(await story.incidents()).toMatchObject([{ service: 'search' }]);
  });
});

describe('a new critical alert', () => {
  test('beside an acknowledged certificate warning is told, repeated, and has its own end', async () => {
    await warn('certificate', CERTIFICATE);
    await story.hears([`opened: ${CERTIFICATE}`]);
    await story.acknowledge();
    await story.after('2d', []);

    await down();
    const [opened] = await story.hears([OPENED]);
    expect(opened.incident).toMatchObject({ severity: 'critical', acknowledgedAt: null });
    await story.after('1h', [REMINDER]);
    await clear();
    const [resolved] = await story.hears([RESOLVED]);
    expect(resolved.text).toContain(`after 1 h\nStill open: ${CERTIFICATE}`);
    await story.after('2d', []);
    expect(await story.incidents()).toMatchObject([
      { severity: 'warning', acknowledgedAt: START, resolvedAt: null },
      { severity: 'critical', openedAt: START + 2 * DAY, resolvedAt: START + 2 * DAY + HOUR },
    ]);
  });

  test('escalates the warning that it replaces, whose return is a new warning', async () => {
    await warn('health', 'checkout is slow');
    await story.hears(['opened: checkout is slow']);
    await story.acknowledge();
    story.skip('50m');
    await down();
    await story.hears(['updated: checkout is down']);
    expect(await story.incidents()).toMatchObject([{ severity: 'critical', acknowledgedAt: null }]);
    await story.after('59m', []);
    await story.after('1m', [REMINDER]);
    await warn('health', 'checkout is slow');
    const [resolved] = await story.hears([RESOLVED, 'opened: checkout is slow']);
    expect(resolved.text).toContain('after 1 h\nStill open: checkout is slow');
  });

  test('breaks an acknowledgement that does not explain it, and only then', async () => {
    await down();
    await down('search', { title: 'search fails' });
    await story.hears([OPENED]);
    await story.acknowledge();
    await clear('search');
    await story.after('1m', []);
    await down('search', { title: 'search fails' });
    await story.after('2h', []);

    await down('pay', { title: 'payments fail' });
    const [updated] = await story.hears(['updated: checkout is down']);
    expect(updated.text).toContain('Also: payments fail; search fails');
    await story.after('1h', [REMINDER]);
  });
});

describe('a check that keeps flipping', () => {
  test('stays in one incident, quietly, until it settles', async () => {
    await down();
    await story.after('20s', [OPENED]);
    await clear();
    await story.hears([RESOLVED]);
    story.skip('40s');
    await down();
    await story.hears([AGAIN]);
    for (const gap of ['20s', '70s', '2m']) {
      await clear();
      await story.after(gap, []);
      await down();
      await story.after('20s', []);
    }
    await clear();
    await story.after('3m59s', []);
    expect(await story.incidents()).toMatchObject([{ settling: true, resolvedAt: null }]);
    const [resolved] = await story.after('1s', [RESOLVED]);
    expect(resolved.text).toContain('in which it failed 5 times');
    expect(await story.incidents()).toMatchObject([{ settling: false, resolvedAt: START + 330 * SECOND }]);
  });

  test('gives no all-clear in a message sent between two failures', async () => {
    await down();
    await clear();
    await story.hears([OPENED, RESOLVED]);
    story.skip('5s');
    await down();
    story.skip('5s');
    await clear();
    const [again] = await story.hears([AGAIN]);
    expect(again.text).toContain('It passes for now');
    expect(again.text).not.toContain('Recovered');
    await down();
    await story.after('10m', []);
  });

  test('starts a new incident after ten healthy minutes', async () => {
    await down();
    await clear();
    await story.hears([OPENED, RESOLVED]);
    await story.after('10m1s', []);
    await down();
    await story.hears([OPENED]);
    expect(await story.incidents()).toHaveLength(2);
  });
});

describe('reminders', () => {
  test('come hourly, once after downtime, and stop when acknowledged', async () => {
    await down();
    await story.hears([OPENED]);
    await story.after('59m', []);
    await story.after('1m', [REMINDER]);
    await story.after('5h', [REMINDER]);
    await story.after('59m', []);
    await story.acknowledge();
    await story.after('3d', []);
  });

  test('come daily for a warning', async () => {
    await warn('certificate', CERTIFICATE);
    await story.hears([`opened: ${CERTIFICATE}`]);
    await story.after('23h', []);
    await story.after('1h', [`reminder: Still open: ${CERTIFICATE}`]);
  });

  test("follow the project's schedule, unless the file has one", async () => {
    const own = { criticalMs: 5 * MINUTE, warningMs: 0 };
    await down();
    await story.hears([OPENED]);
    await transaction((tx) => saveReminders(tx, 'default', own));
    await story.after('5m', [REMINDER]);

    await transaction((tx) => syncFileReminders(tx, [{ criticalMs: 0 }]));
    expect(await readReminders('default')).toEqual({ criticalMs: 0, warningMs: DAY, managed: true });
    await expect(transaction((tx) => saveReminders(tx, 'default', own))).rejects.toMatchObject({
      status: 409,
    });
    await story.after('9h', []);
    await transaction((tx) => syncFileReminders(tx, []));
    await story.hears([REMINDER]);
  });
});

test('ten thousand alerts at once, with two reconcilers at work', async () => {
  await db().$client`delete from channels`;
  const changes = (alertOf) =>
    Array.from({ length: 10_000 }, (_, n) => ({
      projectId: 'default',
      key: `k${n}`,
      at: START,
      alert: alertOf(n),
    }));
  const failing = (n) => ({
    severity: 'critical',
    title: `${n} is down`,
    detail: null,
    serviceId: `s${n % 2500}`,
    checkId: null,
  });
  await transaction((tx) => applyAlerts(tx, changes(failing)));
  await Promise.all([reconcile(), reconcile()]);
  expect(await countOpenIncidents(['default'])).toBe(2500);
  await transaction((tx) =>
    applyAlerts(
      tx,
      changes(() => null),
    ),
  );
  await Promise.all([reconcile(), reconcile()]);
  expect(await countOpenIncidents(['default'])).toBe(0);
  expect(await story.incidents()).toHaveLength(200);
});
