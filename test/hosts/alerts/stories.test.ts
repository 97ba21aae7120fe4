import { expect, test } from 'vitest';
import { findNearbyChanges } from '@/lib/changes/near-incident';
import { recordReport } from '@/lib/changes/record';
import { currentHolds } from '@/lib/holds/list';
import { addHold } from '@/lib/holds/save';
import { hostNames } from '@/lib/hosts/find';
import { readFillingDisks } from '@/lib/hosts/alerts/filling';
import { watchHosts } from '@/lib/hosts/alerts/round';
import { readHostTrouble } from '@/lib/hosts/alerts/trouble';
import { hostWatches } from '@/lib/hosts/alerts/schema';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { findIncidents } from '@/lib/incidents/list';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { ensureServices } from '@/lib/services/ensure';
import { readPublicServices } from '@/lib/status-page/public-state';
import { clear, fail, useStory } from '../../incidents/story';
import { diskOf, GIB, workloadOf } from '../support';

const story = useStory({ thorough: false });
const SILENT = 'opened: a is silent';
const BACK = 'resolved: Resolved: a is silent';

async function report(samples, sampledAt = now()) {
  for (const [hostId, sample] of Object.entries(samples)) {
    const set = { sample, sampledAt };
    await db()
      .insert(hostReadings)
      .values({ hostId, ...set })
      .onConflictDoUpdate({ target: hostReadings.hostId, set });
  }
}

/** Lets time pass in rounds of 15 s, before each of which these hosts send these samples. */
async function rounds(count, samples = {}) {
  for (let round = 0; round < count; round++) {
    story.skip('15s');
    await report(samples);
    await watchHosts();
  }
}

async function addHosts(names, services = {}) {
  const rows = names.map((name) => ({
    id: name,
    name,
    projectId: 'default',
    source: 'panel',
    createdAt: now(),
  }));
  await db().insert(hosts).values(rows);
  await transaction((tx) => ensureServices(tx, 'default', Object.keys(services), 'panel'));
  for (const [name, on] of Object.entries(services))
    await db().$client`update services set hosts = ${on}::text[], public = true where name = ${name}`;
  await watchHosts();
}

test('a dead host is one incident, which only the services without another host join', async () => {
  await addHosts(['a', 'b', 'unused'], { api: ['a'], jobs: ['a'], idle: ['a'], web: ['a', 'b'] });
  const team = await story.addChannel('team', { services: ['api'] });
  await rounds(1, { a: {}, b: {} });
  const change = { ts: now(), kind: 'change', title: 'New kernel', host: 'a', sender: 'api', event: 'one' };
  await transaction((tx) => recordReport(tx, { projectId: 'default', serviceId: null }, change));
  story.skip('4s');
  await Promise.all([fail('api'), fail('web')]);
  await story.hears([]);
  await rounds(1, { b: {} });
  const [web] = await story.hears(['opened: web is down']);
  expect(await findNearbyChanges(web.incident.id, { from: 0, to: now() })).toHaveLength(1);

  await rounds(2, { b: {} });
  const [opened] = await story.hears([SILENT]);
  await story.hears([SILENT], team);
  expect(opened.incident).toMatchObject({ host: 'a', severity: 'critical', explains: 1 });
  expect(opened.text).toMatch(
    /New kernel[^]*Failing behind it: api\nMay affect: idle, jobs, web[^]*\/hosts\/a/,
  );
  expect(await readHostTrouble(['default'])).toEqual(
    new Map([['a', { severity: 'critical', title: 'a is silent' }]]),
  );
  await fail('jobs');
  await story.hears([]);
  expect((await readPublicServices(db())).map(({ state }) => state)).toEqual([
    'outage',
    'unknown',
    'outage',
    'outage',
  ]);

  await rounds(1, { a: {}, b: {} });
  await story.hears([BACK]);
  await story.hears([BACK], team);
  await clear('api');
  await story.after('12s', ['opened: jobs is down']);
});

test('an agent that stopped long ago explains nothing, and a deleted host closes its incident', async () => {
  await addHosts(['a'], { api: ['a'] });
  await rounds(1, { a: {} });
  await rounds(4);
  await story.hears([SILENT]);
  story.skip('11m');
  await watchHosts();
  await fail('api');
  await story.hears(['opened: api is down']);
  await db().delete(hosts);
  await rounds(1);
  const [closed] = await story.hears(['resolved: Closed: a is silent']);
  expect(closed.text).toContain('the host was removed');
});

test("kogut's own absence blames nobody, and a silent fleet is one message", async () => {
  const all = { a: {}, b: {}, c: {} };
  await addHosts(Object.keys(all));
  await rounds(1, all);
  story.skip('10m');
  await rounds(5);
  await story.hears([]);
  await rounds(1, all);
  await rounds(4);
  await story.hears(['opened: Nearly all hosts fell silent at once']);
  await rounds(2, { b: {}, c: {} });
  await story.hears(['resolved: Resolved: Nearly all hosts fell silent at once']);
  await rounds(3, { b: {}, c: {} });
  await story.hears([SILENT]);
});

test('a full disk outlasts a failing source, hides no death, and closes when its mount is ignored', async () => {
  const disk = { mount: '/mnt/old', size: 100, used: 86, available: 9, inodes: null, inodesUsed: null };
  await addHosts(['a']);
  await rounds(8, { a: { disks: [disk] } });
  await story.hears([]);
  await rounds(1, { a: { disks: [disk] } });
  await story.hears(['opened: Disk /mnt/old on a is 91% full']);
  await rounds(10, { a: { disks: null } });
  await rounds(10, {
    a: { disks: [], problems: [{ source: 'disks', message: 'Cannot measure /mnt/old.' }] },
  });
  await rounds(4);
  await story.hears([SILENT]);
  await db()
    .update(hosts)
    .set({ alerts: { ignoreMounts: ['/mnt/'] } });
  await rounds(1);
  await story.hears(['resolved: Closed: Disk /mnt/old on a is 91% full']);
});

test('containers, units and OOM kills warn, but not from a backlog', async () => {
  const sample = (count, health, state) => ({
    oomKills: count,
    containers: [{ name: 'app', state: 'running', health, restarts: 3 * count, oomKills: count }],
    units: [{ name: 'backup.service', state, restarts: null, oomKills: null }],
  });
  await addHosts(['a']);
  await rounds(1, { a: sample(5, 'healthy', 'active') });
  story.skip('10m');
  await report({ a: sample(6, 'unhealthy', 'failed') }, now() - 9 * MINUTE);
  await watchHosts();
  await rounds(2, { a: sample(7, 'healthy', 'active') });
  await story.hears([]);

  await rounds(2, { a: sample(8, 'unhealthy', 'failed') });
  await story.hears(['opened: Container app on a keeps restarting']);
  expect((await story.latest()).alerts.map(({ title, detail }) => [title, detail]).sort()).toEqual([
    ['A process on a was killed for lack of memory', '1 killed in the last 10 min, in app'],
    ['Container app on a is unhealthy', 'Its health check fails'],
    ['Container app on a keeps restarting', '3 restarts in the last 10 min'],
    ['Unit backup.service on a has failed', null],
  ]);
});

test("a container's alert is its service's, and shows on its host", async () => {
  await addHosts(['a'], { shop: ['a'], mail: ['a'] });
  const others = await story.addChannel('others', { services: ['mail'] });
  await rounds(2, { a: { containers: [workloadOf('shop', { health: 'unhealthy' })] } });
  const [{ incident }] = await story.hears(['opened: Container shop on a is unhealthy']);
  await story.hears([], others);
  expect(incident).toMatchObject({ service: 'shop', host: null, severity: 'warning' });
  expect(await findIncidents(['default'], { from: 0, to: now() }, { host: 'a' })).toMatchObject([
    { id: incident.id },
  ]);
  expect((await readHostTrouble(['default'])).has('a')).toBe(true);
  await rounds(2, { a: { containers: [workloadOf('shop', { health: 'healthy' })] } });
  await story.hears(['resolved: Resolved: Container shop on a is unhealthy']);
});

test('a disk that fills is foreseen a week ahead, and alerts when it is near', async () => {
  await addHosts(['a']);
  const gainEach = (10 * GIB) / 24;
  const points = Array.from({ length: 100 }, (_, hour) => [
    now() - (100 - hour) * HOUR,
    45 * GIB - (100 - hour) * gainEach,
  ]);
  await db()
    .update(hostWatches)
    .set({ trends: { '/': points } });
  await rounds(1, { a: { disks: [diskOf('/', 45)] } });
  await story.hears([]);
  const [{ fullAt, ...disk }] = await readFillingDisks(['default'], 5);
  expect(disk).toEqual({ project: 'default', host: 'a', mount: '/' });
  expect((fullAt - now()) / DAY).toBeCloseTo(5.5);
  await rounds(1, { a: { disks: [diskOf('/', 80)] } });
  await story.hears(['opened: Disk / on a will be full in about 2 days']);
});

test('a hold on a host covers it and its services until it ends', async () => {
  await addHosts(['a', 'b'], { api: ['a'] });
  const hold = (name) =>
    transaction((tx) =>
      addHold(
        tx,
        'default',
        'silence',
        { scope: 'host', name, starts: now(), ends: now() + 5 * MINUTE },
        'admin',
        hostNames,
      ),
    );
  await expect(hold('typo')).rejects.toThrow('is not the name of a host');
  await hold('a');
  await hold('b');
  expect(await currentHolds(['default'], hostNames, { host: 'b' })).toMatchObject([
    { name: 'b', unmatched: false },
  ]);
  await rounds(1, { a: {} });
  await rounds(4);
  await fail('api');
  await story.hears([]);
  await story.after('4m', [SILENT]);
});
