import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { markChange } from '@/lib/changes/mark';
import { applyAlerts } from '@/lib/incidents/alerts';
import { readIncident } from '@/lib/incidents/read';
import { addChannel, removeChannel } from '@/lib/notify/save';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { startReceiver } from '../support/servers';
import { down, fail, hold, useStory, work } from './story';

const story = useStory();
let chat;

// Slack takes digests, and one message a second.
beforeEach(async () => {
  chat = await startReceiver();
  vi.stubEnv('KOGUT_PRIVATE_CHAT_HOSTS', new URL(chat.url).host);
  const input = { kind: 'slack', name: 'chat', url: chat.url };
  await transaction((tx) => addChannel(tx, 'default', input));
});
afterEach(() => chat.stop());

const withoutWebhook = () => transaction((tx) => removeChannel(tx, 'default', 'ops'));
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);

function set(numbers, severity) {
  const changes = numbers.map((n) => ({
    ...{ projectId: 'default', key: `k${n}`, at: now() },
    alert: severity && { severity, title: `s${n} fails`, detail: null, serviceId: `s${n}`, checkId: null },
  }));
  return transaction((tx) => applyAlerts(tx, changes));
}

/** Works once a second. Returns how many incidents each new message was about, and when it came. */
async function watch(seconds, eachSecond = () => {}) {
  const heard = [];
  for (const second of range(0, seconds)) {
    await eachSecond(second);
    await work({ thorough: second === 0 });
    for (const { body } of chat.requests.splice(0))
      heard.push({ second, body, count: Number(/(\d+) incidents/.exec(body)?.[1] ?? 1) });
    story.skip('1s');
  }
  return heard;
}
const counts = (heard) => heard.map(({ count }) => count);

test('200 services that fail and recover over half a minute make a few messages each way', async () => {
  await withoutWebhook();
  for (const severity of ['critical', null]) {
    const heard = await watch(
      45,
      (second) => second < 25 && set(range(second * 8, second * 8 + 8), severity),
    );
    expect(heard.map(({ second, count }) => [second, count])).toEqual([
      [0, 1],
      [1, 1],
      [2, 1],
      [3, 29],
      [33, 168],
    ]);
    expect(await db().$client`select from told_channels`).toHaveLength(severity ? 200 : 0);
    story.skip('1m');
  }
  const { timeline } = await readIncident(['default'], (await story.incidents())[0].id);
  expect(timeline.filter(({ kind }) => kind === 'notified')).toMatchObject([
    { title: 'Sent the alert to chat', detail: 'In a digest of 168 incidents' },
    { title: 'Sent the resolution to chat', detail: 'In a digest of 168 incidents' },
  ]);
});

test('a digest names the services, since when, and the evidence that they share', async () => {
  await withoutWebhook();
  for (const n of range(0, 6)) {
    await down(`k${n}`, { service: `s${n}`, title: 'health is down', detail: n < 5 ? 'Got 502' : 'Got 404' });
    await work();
  }
  const { text } = JSON.parse((await watch(5)).at(-1).body);
  expect(text.split('\n').slice(0, -1)).toEqual([
    '🔴 3 incidents opened, all critical',
    'Since 12:00 UTC. 2 of them: Got 502',
    ...['s3', 's4', 's5'].map((service) => `${service}: health is down`),
  ]);
});

test('a webhook beside it gets one event for each incident, while the chat is dead', async () => {
  chat.status = 500;
  await set(range(0, 12), 'critical');
  expect(await watch(1)).toEqual([]);
  await set(range(0, 12), null);
  expect(await watch(1)).toEqual([]);
  expect(story.ops.events()).toEqual(
    ['incident.opened', 'incident.resolved'].flatMap((event) => Array(12).fill(event)),
  );
  story.ops.seen = 24;

  chat.status = 200;
  const heard = await watch(8);
  expect(counts(heard)).toEqual([1, 1, 1, 9, 12]);
  expect(heard.at(-1).body).toContain('12 incidents ended');
});

test('critical incidents go first, reminders are gathered too, and a lone alert waits little', async () => {
  await withoutWebhook();
  await set(range(0, 30), 'warning');
  expect(counts(await watch(1))).toEqual([1]);
  await set(range(30, 34), 'critical');
  const [second, third, digest] = await watch(3);
  for (const { body } of [second, third]) expect(body).toMatch(/s3\d fails/);
  expect(digest.body).toMatch(
    /31 incidents opened, 2 critical.*s3\d fails\\ns3\d fails\\ns\d+ fails \(warning\).*and 11 more/,
  );

  await fail('late');
  story.skip('28s');
  expect(await watch(2)).toMatchObject([{ second: 1, body: expect.stringContaining('late is down') }]);
  story.skip('10s');
  await fail('later');
  expect(counts(await watch(1))).toEqual([1]);

  story.skip('1d');
  const reminders = await watch(6);
  expect(counts(reminders)).toEqual([1, 1, 1, 33]);
  expect(reminders.at(-1).body).toContain('33 incidents are still open');
});

test('a hold empties a waiting digest, which is owed again afterwards', async () => {
  await withoutWebhook();
  await set(range(0, 20), 'critical');
  expect(counts(await watch(3))).toEqual([1, 1, 1]);
  await hold(null, '10m');
  expect(await watch(2)).toEqual([]);
  await set(range(0, 20), null);
  await set(range(20, 30), 'critical');
  expect(counts(await watch(2))).toEqual([]);
  story.skip('10s');
  expect(counts(await watch(2))).toEqual([3]);
  story.skip('10m');
  expect(counts(await watch(6))).toEqual([1, 1, 1, 7]);
});

test('ten thousand incidents make four messages', { timeout: 60 * SECOND }, async () => {
  await withoutWebhook();
  await set(range(0, 10_000), 'critical');
  expect(counts(await watch(5))).toEqual([1, 1, 1, 9997]);
  await db().$client`delete from channels`;
});

test('a digest names the change that came before each incident', async () => {
  await withoutWebhook();
  await markChange('default', { title: 'New DNS', ts: now() - 2 * MINUTE });
  await set(range(0, 6), 'critical');
  const { body, count } = (await watch(5)).at(-1);
  expect(count).toBe(3);
  expect(body.split('fails (2 min after the change “New DNS”)').length).toBeGreaterThan(count);
});
