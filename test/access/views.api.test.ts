import { afterAll, beforeAll, expect, test } from 'vitest';
import { markDeploy } from '@/lib/changes/mark';
import { db } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { factsOf, frameOf, sampleOf } from '../hosts/support';
import { readStream } from '../platform/stream-reader';
import { useKogut } from '../support/kogut';
import { startServer } from '../support/servers';
import { bulletinBody, channelBody, checkBody, holdBody } from './routes';
import { thingsIn } from './things';

const kogut = useKogut({ worker: false });
const ids = {};
let target;

const ask = (path, project = 'all') =>
  kogut.admin.get(`${path}${path.includes('?') ? '&' : '?'}project=${project}`);
const read = async (path, project) => (await ask(`/api/v1/${path}`, project)).body;

/** The same names in each project. Only the metric's value and the host's kernel differ. */
async function fill({ created, make, sendSignals }, name, value) {
  const project = (ids[name] = (await created('/api/v1/projects', { name })).id);
  await make('incident', project);
  await sendSignals(project, 'api', value);
  await markDeploy(project, { service: 'api', version: '1' });
  await kogut.admin.put(`/api/v1/services/api?project=${project}`, { public: true });
  ids[`${name} check`] = (
    await created('/api/v1/checks', { ...checkBody(target, 'api'), name: 'api' }, project)
  ).id;
  const database = {
    kind: 'postgres',
    name: 'db',
    service: 'api',
    target: 'postgres://u@127.0.0.1:1/db',
    paused: true,
  };
  await created('/api/v1/checks', database, project);
  await created('/api/v1/channels', channelBody(target, 'ops'), project);
  await created('/api/v1/rules', { name: 'Busy', promql: 'api_jobs > 9' }, project);
  await created('/api/v1/pins', { service: 'api', title: 'Jobs', query: 'api_jobs' }, project);
  await created('/api/v1/sites', { domain: `${name}.test` }, project);
  await created('/api/v1/silences', holdBody(), project);
  await created('/api/v1/status-page/incidents', bulletinBody(), project);
  const { token } = await created('/api/v1/hosts', { name: 'web-1' }, project);
  const frames = [frameOf('facts', factsOf({ kernel: name })), frameOf('sample', sampleOf())];
  await kogut
    .client({ authorization: `Bearer ${token}` })
    .post('/agent/v1/frames', { id: crypto.randomUUID(), frames });
}

beforeAll(async () => {
  target = await startServer();
  const things = thingsIn(kogut, target);
  await fill(things, 'eu', 1);
  await fill(things, 'us', 2);
  ids.all = (await things.created('/api/v1/projects', { name: 'all', members: ['eu', 'us'] })).id;
});
afterAll(() => target.stop());

test.each([
  ['services', 'services'],
  ['overview', 'services'],
  ['overview', 'incidents'],
  ['overview', 'changes'],
  ['hosts', 'hosts'],
  ['nodes?kind=host', 'nodes'],
  ['nodes?kind=database', 'nodes'],
  ['incidents', 'incidents'],
  ['report', 'services'],
  ['changes', 'changes'],
  ['map', 'nodes'],
  ['inspections', 'services'],
  ['traces', 'traces'],
  ['traces/summary', 'endpoints'],
  ['traces/errors', 'errors'],
  ['logs?service=api', 'entries'],
  ['logs/patterns', 'patterns'],
  ['rules', 'rules'],
  ['pins', 'pins'],
  ['sites', 'sites'],
  ['holds', 'holds'],
  ['settings', 'channels'],
  ['status-page/services', 'services'],
  ['status-page/incidents', 'incidents'],
  ['search?q=api', 'services'],
  ['search?q=api', 'checks'],
  ['search?q=web', 'hosts'],
  ['search?q=test', 'sites'],
])('%s has a row of each member in %s', async (path, list) => {
  const rows = (await read(path))[list];
  expect(rows.map(({ project }) => project).sort()).toEqual([ids.eu, ids.us].sort());
});

test('rows of one name keep their own facts', async () => {
  const { nodes } = await read('nodes?kind=host');
  expect(nodes.map(({ project, kernel }) => project === ids[kernel])).toEqual([true, true]);
  const lines = (await read('report.csv')).trim().split(/\r?\n/);
  expect(lines.map((line) => line.split(',').at(-1)).sort()).toEqual(['eu', 'project', 'us']);
});

test('series and rules are told apart by the label project', async () => {
  const query = async (text) => (await ask(`/prometheus/api/v1/query?query=${text}`)).body.data.result;
  const pairs = (await query('api_jobs')).map(({ metric, value }) => `${metric.project} ${value[1]}`);
  expect(pairs.sort()).toEqual(['eu 1', 'us 2']);
  expect(await query('sum(api_jobs{project="us"})')).toMatchObject([{ value: [expect.anything(), '2'] }]);
  const { groups } = (await ask('/prometheus/api/v1/rules')).body.data;
  expect(groups.map(({ rules }) => rules[0].labels.project).sort()).toEqual(['eu', 'us']);
});

test.each([
  'services/api',
  'services/api/report',
  'services/api/slo',
  'services/api/neighbours',
  'services/api/inspections',
  'hosts/web-1',
  'hosts/web-1/charts',
  'nodes/web-1',
  'nodes/postgres:127.0.0.1:1',
  'traces?service=api',
])('%s is ambiguous, and the answer says how to pick', async (path) => {
  const { status, detail } = await read(path);
  expect(status).toBe(409);
  expect(detail).toContain(`project=${ids.eu} for eu, or project=${ids.us} for us`);
  expect((await ask(`/api/v1/${path}`, ids.us)).status).toBe(200);
});

test('a name that one member uses is found, and a view shows what only writers see to nobody', async () => {
  await kogut.admin.put('/api/v1/services/billing?project=us', {});
  expect(await read('services/billing')).toMatchObject({ project: ids.us });
  expect((await read('settings', 'eu')).channels[0].settings).not.toBeNull();
  expect(await read('settings')).toMatchObject({
    reminders: null,
    channels: [{ settings: null }, { settings: null }],
  });
  const viewer = await kogut.token('read', 'eu');
  const path = `checks/${ids['eu check']}`;
  expect((await read(path)).input).toEqual((await viewer.get(`/api/v1/${path}`)).body.input);
});

test("a view's stream carries its members' updates, and ends when they change", async () => {
  const { credentials } = await kogut.token('read');
  const stream = readStream(
    await fetch(`${kogut.web.urls[0]}/api/v1/stream?project=all`, { headers: credentials }),
  );
  for (const project of ['default', ids.eu, ids.us]) await invalidate(db(), project, [`service:${project}`]);
  await expect
    .poll(() => stream.batches().flat())
    .toEqual(expect.arrayContaining([`service:${ids.eu}`, `service:${ids.us}`]));
  expect(stream.batches().flat()).not.toContain('service:default');

  // Opened just before the change, while web still goes by the old members.
  const guest = await kogut.token('read', 'all');
  const throughView = readStream(
    await fetch(`${kogut.web.urls[0]}/api/v1/stream?project=us`, { headers: guest.credentials }),
  );
  await kogut.admin.put(`/api/v1/projects/${ids.all}`, { name: 'all', members: ['eu'] });
  await expect.poll(() => [stream.ended, throughView.ended]).toEqual([true, true]);
});
