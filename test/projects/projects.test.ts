import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compressSync } from 'snappy';
import { afterAll, describe, expect, test } from 'vitest';
import { tendTraffic } from '@/lib/analytics/traffic/tend';
import { placeChecks } from '@/lib/checks/runs/groups';
import { rollUpRuns } from '@/lib/checks/runs/roll-up';
import { configErrorSetting } from '@/lib/config/status';
import { watchConfig } from '@/lib/config/watch';
import { rollUpLogs } from '@/lib/logs/counts/roll-up';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { purgeProjects } from '@/lib/projects/purge';
import { tablesWith } from '@/lib/projects/tables';
import { rollUpSpans } from '@/lib/traces/rollups/roll-up';
import { BROWSER, viewOf } from '../analytics/tracker-client';
import { sendLogs } from '../logs/send';
import { stopClockAt } from '../support/clock';
import { ADMIN, useKogut } from '../support/kogut';
import { encodeWrite, WRITE_HEADERS } from '../support/remote-write';
import { span, storeTestSpans } from '../traces/support';

const kogut = useKogut({ worker: false });
const folder = mkdtempSync(join(tmpdir(), 'kogut-projects-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function created(path, body) {
  const answer = await kogut.admin.post(`/api/v1${path}`, body);
  expect(answer.status, JSON.stringify(answer.body)).toBe(201);
  return answer.body;
}
const heartbeat = (name) => ({ kind: 'heartbeat', name, service: 'jobs', everyMs: MINUTE });
const projectsOf = async () => (await kogut.admin.get('/api/v1/projects')).body.projects;
const named = async (name) => (await projectsOf()).find((project) => project.name === name);
const serviceNames = async (client, project) =>
  (await client.get(`/api/v1/services?project=${project}`)).body.services?.map(({ name }) => name).sort();

describe('a view', () => {
  test('reads its members, takes no write and no data, and gives its token no more than that', async () => {
    const [a, b] = [await created('/projects', { name: 'a' }), await created('/projects', { name: 'b' })];
    for (const name of ['a', 'b']) await kogut.admin.put(`/api/v1/services/of-${name}?project=${name}`, {});
    const view = await created('/projects', { name: 'both', members: ['A', b.id, 'a'] });
    expect(view).toMatchObject({ members: [a.id, b.id], readOnly: true, managed: false });

    const writer = await kogut.token('write', 'both');
    expect(await serviceNames(writer, 'both')).toEqual(['of-a', 'of-b']);
    expect(await serviceNames(writer, 'a')).toEqual(['of-a']);
    expect((await writer.get('/api/v1/services?project=default')).status).toBe(404);
    for (const project of ['both', 'a']) {
      const refused = await writer.post(`/api/v1/checks?project=${project}`, heartbeat('x'));
      expect(refused.body).toMatchObject({ status: 403, detail: expect.stringContaining('read-only') });
    }
    expect((await sendLogs(await kogut.token('agent', 'both'), [{ body: 'x' }])).status).toBe(403);
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    expect((await writer.post('/prometheus/api/v1/query', 'query=1', form)).status).toBe(200);

    await kogut.admin.put(`/api/v1/projects/${view.id}`, { members: ['b'] });
    expect(await serviceNames(writer, 'both')).toEqual(['of-b']);
    expect(await serviceNames(writer, 'a')).toBeUndefined();
  });

  test('is made only of projects that exist and are no views', async () => {
    for (const members of [['both'], ['nowhere'], []]) {
      const { body } = await kogut.admin.post('/api/v1/projects', { name: 'bad', members });
      expect(body).toMatchObject({ status: 422, errors: [{ field: 'members' }] });
    }
    expect((await kogut.admin.put('/api/v1/projects/a', { members: ['b'] })).status).toBe(409);
  });
});

test('a rename keeps what the project holds, and takes no name that is in use', async () => {
  expect((await kogut.admin.put('/api/v1/projects/a', { name: 'B' })).status).toBe(409);
  expect((await kogut.admin.put('/api/v1/projects/a', { name: 'Alpha' })).body.name).toBe('Alpha');
  expect(await serviceNames(kogut.admin, 'alpha')).toEqual(['of-a']);
  expect(await serviceNames(kogut.admin, 'a')).toBeUndefined();
});

describe('kogut.toml', () => {
  async function apply(text) {
    const path = join(folder, 'kogut.toml');
    writeFileSync(path, text);
    await (await watchConfig(path, { optional: false })).stop();
    return configErrorSetting.readFresh(db());
  }
  const service = (project) => `[[service]]\nname = "shop"\nproject = "${project}"\n`;
  const applies = async () => (await kogut.admin.get('/api/v1/audit?actor=kogut.toml')).body.entries;

  test('adopts by name, locks, renames by id, archives and brings back', async () => {
    const { id } = await created('/projects', { name: 'eu' });
    const first = `[[project]]\nname = "EU"\nid = "europe"\n[[project]]\nname = "all"\nmembers = ["default", "eu"]\n${service('eu')}`;
    expect(await apply(first)).toBeNull();
    expect(await named('all')).toMatchObject({ members: ['default', id], managed: true });
    expect((await kogut.admin.delete(`/api/v1/projects/${id}`)).status).toBe(409);
    await apply(`# A comment\n${first}`);
    expect(await applies()).toMatchObject([
      { fields: { parts: 'projects, services', added: expect.stringContaining('service shop') } },
    ]);

    const renamed = `[[project]]\nname = "west"\nid = "europe"\n${service('west')}`;
    await apply(renamed);
    expect(await named('west')).toMatchObject({ id });
    expect(await named('all')).toBeUndefined();
    await apply('');
    expect(await named('west')).toBeUndefined();
    await apply(renamed);
    expect(await named('west')).toMatchObject({ id });

    await kogut.token('read', 'west');
    await apply('');
    expect(await named('west')).toMatchObject({ id, managed: false });
  });

  test('locks the name of a project that it only puts something in', async () => {
    await apply(service('b'));
    expect((await kogut.admin.put('/api/v1/projects/b', { name: 'c' })).status).toBe(409);
    await apply('');
    expect(await named('b')).toMatchObject({ managed: false });
  });

  test('creates a member that is missing', async () => {
    await apply('[[project]]\nname = "wide"\nmembers = ["default", "fresh"]');
    expect((await named('wide')).members).toEqual(['default', (await named('fresh')).id]);
    await apply('');
  });

  test.each([
    ['[[project]]\nname = "v"\nmembers = ["v"]', 3, 'a view itself'],
    ['[[project]]\nname = "alpha"\nmembers = ["b"]', 3, 'holds things of its own'],
    ['[[project]]\nname = "v"\n[[project]]\nname = "V"', 4, 'used by another project'],
    [service('both'), null, 'read-only view'],
  ])('refuses %j', async (text, line, problem) => {
    const before = await projectsOf();
    expect(await apply(text)).toMatchObject({ line, message: expect.stringContaining(problem) });
    expect(await projectsOf()).toEqual(before);
  });
});

describe('deleting', () => {
  async function fill(name) {
    const { id } = await created('/projects', { name });
    const add = (path, body) => created(`${path}?project=${id}`, body);
    await add('/checks', heartbeat('backup'));
    await add('/checks', heartbeat('report'));
    await add('/hosts', { name: 'box' });
    await add('/sites', { domain: `${name}.test` });
    await add('/rules', { name: 'rule', promql: 'up == 0' });
    await add('/channels', { kind: 'webhook', name: 'hook', url: 'http://127.0.0.1:9/', allowPrivate: true });
    await add('/status-page/incidents', { title: 'Down', impact: 'outage', text: 'Looking' });
    const agent = await kogut.token('agent', id);
    await sendLogs(agent, [{ body: 'a line' }]);
    await storeTestSpans(id, [span()]);
    const samples = encodeWrite([{ labels: { __name__: 'up' }, samples: [[Date.now(), 1]] }]);
    const headers = { ...WRITE_HEADERS, ...agent.credentials };
    await fetch(`${kogut.web.nextUrl()}/prometheus/api/v1/write`, {
      method: 'POST',
      headers,
      body: compressSync(samples),
    });
    await kogut.anonymous.post('/e', viewOf(`${name}.test`), { 'user-agent': BROWSER });
    return { id, agent };
  }

  /** Rows in every table that has a project, or names a site, a series or a batch of spans. */
  async function countRows(id) {
    const sql = db().$client;
    const counts = {};
    const count = async (table, where) => {
      const { length } = await sql`select from ${sql(table)} where ${where}`;
      if (length > 0) counts[table.replace(/_p?\d+$/, '')] = length;
    };
    for (const table of await tablesWith(db(), 'project_id')) await count(table, sql`project_id = ${id}`);
    const parents = {
      site: 'sites',
      series: 'series',
      batch: 'span_batches',
      host: 'hosts',
      service: 'services',
    };
    for (const [name, parent] of Object.entries(parents)) {
      for (const table of await tablesWith(db(), `${name}_id`))
        await count(table, sql`${sql(`${name}_id`)} not in (select id from ${sql(parent)})`);
    }
    delete counts.audit_entries;
    delete counts.events;
    return counts;
  }

  test('hides at once, and in the end leaves no row in any table and the neighbour whole', async () => {
    const [doomed, kept] = [await fill('doomed'), await fill('kept')];
    await created('/projects', { name: 'pair', members: ['doomed', 'kept'] });
    const account = { email: 'limited@acme.test', password: ADMIN.password };
    await created('/users', { ...account, role: 'editor', projects: ['doomed'] });
    const limited = await kogut.signIn(account);
    for (const job of [rollUpLogs, rollUpSpans, tendTraffic]) await job();
    await placeChecks(
      db(),
      (await db().$client`select serial from checks`).map(({ serial }) => serial),
    );
    const groups = () => db().$client`select from run_groups`;
    expect(await groups()).toHaveLength(4);
    const keptRows = await countRows(kept.id);
    expect(Object.keys(await countRows(doomed.id))).toEqual(
      expect.arrayContaining([
        'checks',
        'series',
        'log_batches',
        'log_counts',
        'span_batches',
        'span_rollups',
      ]),
    );
    const sitesWithViews = () =>
      db().$client`select site_id from traffic_days union select site_id from hit_batches`;
    expect(await sitesWithViews()).toHaveLength(2);

    expect((await kogut.admin.delete('/api/v1/projects/default')).status).toBe(409);
    expect((await kogut.admin.delete(`/api/v1/projects/${doomed.id}`)).status).toBe(204);
    expect((await kogut.admin.get(`/api/v1/services?project=${doomed.id}`)).status).toBe(404);
    expect((await sendLogs(doomed.agent, [{ body: 'late' }])).status).toBe(401);
    expect(await named('pair')).toMatchObject({ members: [kept.id] });
    expect((await limited.get('/api/v1/services')).status).toBe(404);
    expect((await limited.post('/api/v1/auth/logout')).status).toBe(204);
    const again = await created('/projects', { name: 'doomed' });
    await created(`/sites?project=${again.id}`, { domain: 'doomed.test' });

    await purgeProjects();
    // As a request that was admitted just before the deletion.
    await storeTestSpans(doomed.id, [span()]);
    await rollUpSpans();
    stopClockAt(Date.now() + 6 * MINUTE);
    await purgeProjects();
    await rollUpRuns();
    expect(await countRows(doomed.id)).toEqual({});
    expect(await db().$client`select from projects where id = ${doomed.id}`).toHaveLength(0);
    expect(await countRows(kept.id)).toMatchObject(keptRows);
    expect(await sitesWithViews()).toHaveLength(1);
    expect(await groups()).toHaveLength(2);
  });
});
