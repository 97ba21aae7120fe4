import { beforeEach, expect, test } from 'vitest';
import { countOpenIncidents, findIncidents } from '@/lib/incidents/list';
import { prolongWaits } from '@/lib/incidents/prolong-waits';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { clear, declare, fail, hold, slow, useStory, work } from './story';

// Nothing here may lean on the periodic review.
const story = useStory({ thorough: false });
const OPENED = 'opened: db is down';
const RESOLVED = 'resolved: Resolved: db is down';

beforeEach(() => declare({ api: ['db'], jobs: ['db'], web: ['api', 'jobs'], docs: [] }));

/** The names of the services that were asked to be checked since the last call. */
async function rechecked() {
  const rows = await db().$client`
    with asked as (delete from events where topic = 'recheck' returning keys)
    select distinct name from services, asked where id = any(keys) order by name`;
  return rows.map(({ name }) => name);
}

test('dependents that fail before the database and recover after it stay in its incident', async () => {
  await fail('web');
  await story.hears([]);
  expect(await rechecked()).toEqual(['api', 'db', 'jobs']);
  await fail('api');
  await story.after('4s', []);
  await fail('db');
  const [opened] = await story.hears([OPENED]);
  expect(opened.text).toContain('Failing behind it: api, web\nMay affect: jobs');
  await slow('jobs');
  await story.after('1m', []);
  expect(await story.incidents()).toMatchObject([{ service: 'db', explains: 3 }]);
  expect(await countOpenIncidents(['default'])).toBe(1);
  const root = await story.latest();
  expect(root.alerts.map(({ service }) => service)).toEqual(['db', 'api', 'web', 'jobs']);
  expect(await findIncidents(['default'], { from: 0, to: 0 }, { service: 'web' })).toMatchObject([
    { partOf: root.id },
  ]);

  await rechecked();
  await clear('db');
  const [resolved] = await story.hears([RESOLVED]);
  expect(resolved.text).toContain('It affected: api, jobs, web');
  expect(await rechecked()).toEqual(['api', 'jobs', 'web']);
  await clear('api');
  await story.after('6s', []);
  expect(await rechecked()).toEqual(['jobs', 'web']);
  await clear('web');
  await clear('jobs');
  await story.after('1h', []);
  expect(await story.incidents()).toHaveLength(1);
  expect((await story.latest()).timeline.map(({ title }) => title)).toContain('Cleared: web is down');
});

async function doubt(service) {
  const [{ id }] = await db().$client`select id from services where name = ${service}`;
  await prolongWaits('default', [id]);
}

test('a dependency that stays in doubt delays a message by 45 s at most', async () => {
  await fail('web');
  await story.hears([]);
  for (let waited = 0; waited < 44; waited += 4) {
    await doubt('db');
    await story.after('4s', []);
  }
  await doubt('db');
  await story.after('1s', ['opened: web is down']);
});

test('doubt about anything but a dependency delays nothing', async () => {
  await fail('api');
  await story.hears([]);
  await story.after('4s', []);
  for (const service of ['api', 'web', 'jobs', 'docs']) await doubt(service);
  await story.after('1s', ['opened: api is down']);
});

test('what is still broken after the recovery alerts, whoever acknowledged the database', async () => {
  const boss = await story.addChannel('boss', { afterMs: 10 * MINUTE });
  await fail('db');
  await story.hears([OPENED]);
  await story.acknowledge();
  await fail('api');
  await fail('web');
  await story.after('3h', []);
  await clear('db');
  await story.hears([RESOLVED]);
  await story.after('11s', []);
  const [opened] = await story.after('1s', ['opened: api is down']);
  expect(opened.text).toContain('Failing behind it: web');
  await story.after('10m', ['opened: api is down'], boss);
  expect(await story.incidents()).toMatchObject([
    { service: 'api', explains: 1 },
    { service: 'db', explains: 2 },
  ]);
});

test('a service waits five seconds only if it has dependencies, and even a brief outage is told', async () => {
  await fail('docs');
  await fail('api');
  await fail('jobs');
  await story.hears(['opened: docs is down']);
  await clear('jobs');
  await story.after('4999ms', []);
  story.skip('1ms');
  await work({ thorough: false });
  expect(story.ops.events().slice(1)).toEqual(['incident.opened', 'incident.opened', 'incident.resolved']);
  story.ops.seen = 4;
});

test('a warning upstream explains nothing, and an older warning downstream stays its own', async () => {
  await slow('db');
  await slow('jobs');
  await story.hears(['opened: db is slow']);
  await story.after('5s', ['opened: jobs is slow']);
  await fail('api');
  await story.hears([]);
  await story.after('5s', ['opened: api is down']);
  await fail('db');
  await story.hears(['updated: db is down']);
  expect((await story.incidents()).map(({ service }) => service)).toEqual(['db', 'jobs']);
});

test('a dependent that was told before the database failed stops reminding, and gets its own end', async () => {
  await fail('api');
  await story.hears([]);
  await story.after('5s', ['opened: api is down']);
  await fail('db');
  await story.hears([OPENED]);
  story.skip('1h');
  await work();
  await story.hears(['reminder: Still open: db is down']);
  await clear('db');
  await story.hears([RESOLVED]);
  await story.after('12s', ['reminder: Still open: api is down']);
  await clear('api');
  await story.hears(['resolved: Resolved: api is down']);
  expect(await story.incidents()).toHaveLength(2);
});

test('in a cycle the first to fail leads, and the other alerts if it outlasts it', async () => {
  await declare({ left: ['right'], right: ['left'] });
  await fail('right');
  await story.after('1s', []);
  await fail('left');
  await story.after('5s', ['opened: right is down']);
  await clear('right');
  await story.hears(['resolved: Resolved: right is down']);
  await story.after('12s', ['opened: left is down']);
});

test('a service behind two outages stays quiet until both are over', async () => {
  await declare({ api: ['db', 'cache'] });
  await fail('db');
  await fail('api');
  await story.after('1s', [OPENED]);
  await fail('cache');
  await story.hears(['opened: cache is down']);
  await clear('db');
  await story.hears([RESOLVED]);
  await story.after('10m', []);
  await clear('cache');
  await story.hears(['resolved: Resolved: cache is down']);
  await story.after('12s', ['opened: api is down']);
});

test("a dependent's channel hears of the database when that service joins, and of its end", async () => {
  const team = await story.addChannel('team', { services: ['web'] });
  await fail('db');
  await fail('api');
  await story.hears([OPENED]);
  await story.after('1m', [], team);
  await fail('web');
  await story.hears([OPENED], team);
  for (const service of ['web', 'api', 'db']) await clear(service);
  await story.hears([RESOLVED]);
  await story.hears([RESOLVED], team);
});

test('an incident is held only while every failing service in it is', async () => {
  await hold('db', '1h', { kind: 'maintenance' });
  await hold('api', '20m');
  await fail('db');
  await fail('api');
  await story.hears([]);
  await story.after('19m', []);
  await story.after('1m', [OPENED]);
});

test('an outage that was over before kogut looked is told once', async () => {
  for (const service of ['api', 'db', 'web']) await fail(service);
  for (const service of ['api', 'db', 'web']) await clear(service);
  await story.hears([OPENED, RESOLVED]);
  await story.after('1m', []);
});

test('a dependent that fails again on its own is no longer explained', async () => {
  await fail('db');
  await fail('api');
  await story.hears([OPENED]);
  await clear('api');
  await clear('db');
  await story.hears([RESOLVED]);
  story.skip('1m');
  await fail('api');
  await story.hears([]);
  await story.after('5s', ['opened: api is down']);
});
