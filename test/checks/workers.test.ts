import { afterEach, beforeEach, expect, inject, test } from 'vitest';
import { LEASES } from '@/lib/checks/engine/leases';
import { startChecks } from '@/lib/checks/engine/start';
import { SHARDS } from '@/lib/checks/engine/shards';
import { readHistory } from '@/lib/checks/read-history';
import { newestBeats } from '@/lib/checks/runs/beats';
import { connect, db } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { useDatabase } from '../support/database';
import { add, firingAlerts, rowOf, startTarget } from './support';

useDatabase({ perTest: true });

const ALL_SHARDS = [...Array(SHARDS).keys()];
const running = new Set();
let target;

async function keep(starting) {
  const part = await starting;
  running.add(part);
  return part;
}

async function stop(part) {
  running.delete(part);
  await part.stop();
}

beforeEach(async () => void (target = await keep(startTarget())));
afterEach(() => Promise.all([...running].map(stop)));

const statusOf = (id) => async () => (await rowOf(id)).status;
const incidents = () => db().$client`select title, resolved_at from incidents`;
const requestsTo = (path) => target.requests.filter(({ url }) => url === path).length;

async function shardCounts() {
  const rows = await db().$client`select cardinality(shards) as count from check_leases order by worker_id`;
  return rows.map(({ count }) => count);
}

test('three workers run each check once, and two share what the third leaves', async () => {
  const workers = await Promise.all(['a', 'b', 'c'].map((id) => keep(startChecks(id))));
  await expect.poll(shardCounts).toEqual([40, 40, 40]);
  const paths = Array.from({ length: 9 }, (_, i) => `/${i}`);
  for (const path of paths)
    await add(path, { service: 'api', target: target.url + path, everyMs: 86_400_000 });
  await expect.poll(() => db().$client`select from checks where status = 'up'`).toHaveLength(9);

  await stop(workers[1]);
  await expect.poll(shardCounts).toEqual([60, 60]);
  await add('witness', { target: `${target.url}/witness` });
  await expect.poll(() => requestsTo('/witness')).toBeGreaterThan(0);
  expect(paths.map(requestsTo)).toEqual(paths.map(() => 1));
});

test('a new worker does not wait out the lease of a killed one', async () => {
  await db()
    .$client`insert into check_leases values ('killed', ${ALL_SHARDS}::int[], now() + interval '1 hour')`;
  const id = await add('a', { target: target.url });
  await keep(startChecks('new'));
  await expect.poll(statusOf(id)).toBe('up');
  expect(await shardCounts()).toEqual([SHARDS]);
});

test('a worker that lost its lease writes no state, and takes over when the other dies', async () => {
  const id = await add('a', { target: target.url, retries: 0 });
  await keep(startChecks('ousted'));
  await expect.poll(statusOf(id)).toBe('up');

  // The worker still believes that the shards are its own, until its next renewal.
  const sql = db().$client;
  await sql`
    with emptied as (update check_leases set shards = '{}')
    insert into check_leases values ('usurper', ${ALL_SHARDS}::int[], now() + interval '1 hour')`;
  const leaseEnd = async () =>
    (await sql`select expires_at::text from check_leases where worker_id = 'ousted'`)[0];
  target.status = 500;
  await expect.poll(leaseEnd).not.toEqual(await leaseEnd());
  expect([await statusOf(id)(), await firingAlerts()]).toEqual(['up', []]);

  await sql`update check_leases set expires_at = now() where worker_id = 'usurper'`;
  await publish(db(), LEASES, null);
  await expect.poll(firingAlerts).toEqual(['critical: a is down']);
});

test('a restart during an outage raises no second alert, and the recovery is still seen', async () => {
  target.status = 500;
  const id = await add('a', { target: target.url, retries: 0 });
  const first = await keep(startChecks('first'));
  await expect.poll(firingAlerts).toEqual(['critical: a is down']);
  await stop(first);

  target.script = [500];
  target.status = 200;
  await keep(startChecks('second'));
  await expect.poll(firingAlerts).toEqual([]);
  const { items } = await readHistory(await rowOf(id), undefined, 100);
  expect(items.filter(({ kind }) => kind === 'change').map(({ status }) => status)).toEqual(['up', 'down']);
  expect(await incidents()).toHaveLength(1);
});

test('while the database is away checks go on; an outage that is over by then gets its incident', async () => {
  const id = await add('a', { target: target.url, retries: 0 });
  await keep(startChecks('only'));
  await expect.poll(statusOf(id)).toBe('up');

  const admin = connect(inject('postgres').serverUrl, { max: 1 });
  const name = new URL(process.env.DATABASE_URL).pathname.slice(1);
  await admin`alter database ${admin(name)} allow_connections false`;
  await admin`select pg_terminate_backend(pid) from pg_stat_activity where datname = ${name}`;
  target.script = [500, 200, 200];
  await expect.poll(() => target.script).toEqual([]);
  await admin`alter database ${admin(name)} allow_connections true`.finally(() => admin.end());

  const titles = async () =>
    (await readHistory(await rowOf(id), undefined, 9)).items.map(({ title }) => title);
  await expect.poll(titles).toEqual(['a is up', 'a is down', 'Failed run', 'a is up']);
  expect((await newestBeats(await rowOf(id), 90)).length).toBeGreaterThanOrEqual(3);
  expect(await firingAlerts()).toEqual([]);
  const changes = await db().$client`select ts from check_changes order by ts desc limit 2`;
  expect([...(await db().$client`select opened_at, resolved_at from incidents`)]).toEqual([
    { opened_at: changes[1].ts, resolved_at: changes[0].ts },
  ]);
});

test('when nothing can be reached kogut suspects itself, and what still fails afterwards alerts then', async () => {
  const targets = await Promise.all([2, 3, 4, 5, 6, 7].map((n) => keep(startTarget(`127.0.0.${n}`))));
  const ids = [];
  for (const [i, { url }] of targets.entries()) ids.push(await add(`site ${i}`, { target: url, retries: 0 }));
  const statuses = () => Promise.all(ids.map((id) => statusOf(id)()));
  await keep(startChecks('only'));
  await expect.poll(statuses).toEqual(ids.map(() => 'up'));

  await Promise.all(targets.map((each) => each.stop()));
  await expect.poll(statuses).toEqual(ids.map(() => 'unknown'));
  expect(await firingAlerts()).toEqual(["critical: kogut's own network seems to be down"]);
  expect(await incidents()).toHaveLength(1);

  await Promise.all(targets.slice(1).map((each) => each.start()));
  await expect.poll(firingAlerts).toEqual(['critical: site 0 is down']);
});
