import { beforeAll, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
let ci;
beforeAll(async () => void (ci = await kogut.token('deploy')));

const get = async (path) => (await kogut.admin.get(`/api/v1/${path}`)).body;
const deploy = async (service, version, more) =>
  (await ci.post('/api/deploys', { service, version, ...more })).body.id;
const titles = ({ changes }) => changes.map(({ title }) => title);

test('a deploy creates its service, and shows there and on the overview', async () => {
  const told = { service: 'api', version: '4f2a91c'.padEnd(40, '0'), url: 'https://ci.test/1', by: 'ci' };
  const { status, body } = await ci.post('/api/deploys', told);
  expect(status).toBe(201);
  await ci.post('/api/changes', { title: 'New DNS', kind: 'Config', service: '', url: null });
  expect((await ci.get(`/api/deploys/${body.id}`)).body).toMatchObject({ ...told, verdict: 'pending' });
  expect(titles(await get('services/api'))).toEqual(['Deploy 4f2a91c']);
  expect((await get('overview')).changes).toMatchObject([
    { kind: 'config', service: null },
    { kind: 'deploy' },
  ]);
  expect((await get(`overview?from=${Date.now() - DAY}&to=${Date.now() - HOUR}`)).changes).toEqual([]);
  expect((await kogut.admin.get('/metrics')).body).toMatch(/accepted_total\{endpoint="deploy"\} 1\n/);

  await kogut.admin.post('/api/v1/projects', { name: 'other' });
  expect((await (await kogut.token('deploy', 'other')).get(`/api/deploys/${body.id}`)).status).toBe(404);
});

test('retries add nothing, even at once, while a rollback and a later redeploy count', async () => {
  const ts = Date.now() - HOUR;
  const first = await deploy('web', 1, { ts });
  expect(new Set(await Promise.all([1, 2, 3, 4, 5].map(() => deploy('web', '1')))).size).toBe(1);
  await deploy('web', '2');
  await deploy('web', '1');
  expect(await deploy('web', '1', { ts })).toBe(first);
  expect(await deploy('web', '1', { ts: ts + MINUTE })).toBe(first);
  expect(titles(await get('services/web'))).toEqual(['Deploy 1', 'Deploy 2', 'Deploy 1', 'Deploy 1']);
});

test.each([
  [{ ts: Math.floor(Date.now() / 1000) }, /^ts: .*not seconds/],
  [{ ts: Date.now() * 1000 }, /^ts: is in the future/],
  [{ ts: Date.UTC(2001, 0) }, /^ts: is over 400 days ago/],
  [{ url: 'javascript:alert(1)' }, /^url: must be an http or https URL/],
  [{ version: ' ' }, /^version: must not be empty/],
])('%j is refused, and creates nothing', async (fault, detail) => {
  const { body } = await ci.post('/api/deploys', { service: 'never', version: '1', ...fault });
  expect(body).toMatchObject({ status: 422, detail: expect.stringMatching(detail) });
  expect((await get('services/never')).status).toBe(404);
});

test('a body over 64 KiB is refused, and refusals are counted', async () => {
  expect((await ci.post('/api/changes', { title: 'x'.repeat(65_536) })).status).toBe(413);
  expect((await kogut.admin.get('/metrics')).body).toMatch(/rejected_total\{reason="invalid"\} 6\n/);
});

test('changes are marked by hand, searched, paged and deleted', async () => {
  const ids = [];
  for (const title of ['Flag 100% on', 'Flag off', 'Flag 100% on'])
    ids.push((await kogut.admin.post('/api/v1/changes', { title, service: 'flags' })).body.id);
  expect(await get('changes?search=FLAG&limit=1&offset=1')).toMatchObject({
    total: 3,
    changes: [{ title: 'Flag off', by: 'admin@acme.test', incident: null }],
  });
  expect((await get('changes?search=%25')).total).toBe(2);
  expect((await ci.get(`/api/deploys/${ids[0]}`)).status).toBe(404);
  await kogut.admin.delete(`/api/v1/changes/${ids[0]}`);
  expect(titles(await get('changes?service=flags'))).toEqual(['Flag 100% on', 'Flag off']);
});
