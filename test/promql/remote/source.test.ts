import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { applyConfig } from '@/lib/config/apply';
import { parseConfig } from '@/lib/config/parse';
import { evaluateRule } from '@/lib/health/rules/evaluate';
import { rules } from '@/lib/health/rules/schema';
import { db, transaction } from '@/lib/platform/database/client';
import { push } from '../../rules/push';
import { useKogut } from '../../support/kogut';
import { startServer } from '../../support/servers';

const kogut = useKogut({ worker: false });
const PATH = '/api/v1/metrics/source';
let server, requests, answer;

const success = (data, more) => [200, JSON.stringify({ status: 'success', data, ...more })];
const matrixOf = (metric, values, more) =>
  success({ resultType: 'matrix', result: [{ metric, values }] }, more);
const backlog = (more) => matrixOf({ __name__: 'backlog', at: 'far' }, [[Date.now() / 1000 - 5, '7']], more);

const name = (fields) => kogut.admin.put(PATH, { url: server.url, allowPrivate: true, ...fields });
const ask = async (query) =>
  (await kogut.admin.get(`/prometheus/api/v1/query?${new URLSearchParams({ query })}`)).body;
const valuesOf = ({ data }) => data.result.map(({ value }) => value[1]);

async function headersSent() {
  await kogut.admin.post(`${PATH}/test`);
  return requests.at(-1).headers;
}

beforeAll(async () => {
  server = await startServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    requests.push({ url: request.url, headers: request.headers });
    const [status, body] = answer(form);
    response.writeHead(status).end(body);
  });
  await push('backlog', [[{ at: 'home' }, 3]]);
});
afterAll(() => server.stop());
beforeEach(async () => {
  [requests, answer] = [[], () => backlog()];
  await kogut.admin.delete(PATH);
});

test('secrets are sent, kept through an edit, never shown, and dropped with the URL', async () => {
  await name({ token: 'hush-token', headers: { 'X-Scope-OrgID': 'hush-tenant' } });
  await name({});
  expect(await headersSent()).toMatchObject({
    authorization: 'Bearer hush-token',
    'x-scope-orgid': 'hush-tenant',
  });
  const reads = [PATH, '/api/v1/config/export', '/api/v1/audit'];
  const shown = await Promise.all(reads.map(async (path) => (await kogut.admin.get(path)).body));
  expect(shown[0].sources).toMatchObject([{ authentication: 'bearer', headerNames: ['X-Scope-OrgID'] }]);
  expect(JSON.stringify(shown[1])).toContain('${METRICS_SOURCE_DEFAULT_TOKEN}');
  expect(JSON.stringify([shown, await db().$client`select * from metrics_sources`])).not.toContain('hush');

  await name({ username: 'ann', password: 'pw' });
  expect((await headersSent()).authorization).toBe(`Basic ${btoa('ann:pw')}`);
  await name({ url: `${server.url}/other/api/v1/` });
  expect(Object.keys(await headersSent())).not.toContain('authorization');
  expect(requests.at(-1).headers).not.toHaveProperty('x-scope-orgid');
  expect(requests.at(-1).url).toMatch(/^\/other\/api\/v1\/label\//);
});

test('a private address needs allowing', async () => {
  await name({ allowPrivate: false });
  const { status, body } = await kogut.admin.post(`${PATH}/test`);
  expect([status, body.detail, requests]).toEqual([502, expect.stringContaining('allow_private'), []]);
});

test.each([
  [[503, 'busy'], 'answered 503'],
  [[302, ''], 'redirects are not followed'],
  [[422, '{"status":"error","error":"too many series"}'], 'too many series'],
  [[200, '<html>'], "not that of Prometheus's API"],
  [matrixOf({ __name__: 'backlog' }, [null]), "not that of Prometheus's API"],
])("a source that answers %j leaves kogut's own series, with a warning", async (given, reason) => {
  await name();
  answer = () => given;
  const result = await ask('backlog');
  expect([valuesOf(result), result.warnings]).toEqual([['3'], [expect.stringContaining(reason)]]);
  expect((await kogut.admin.get('/api/v1/metrics?search=backlog')).body).toMatchObject({
    metrics: [{ name: 'backlog', series: 1 }],
    warning: expect.stringContaining(reason),
  });
});

test("kogut's own metrics and other projects do not ask the source", async () => {
  await name();
  await kogut.admin.post('/api/v1/projects', { name: 'other' });
  await kogut.admin.get('/prometheus/api/v1/query?query=backlog&project=other');
  await ask('kogut_check_up');
  expect(requests).toEqual([]);
  await kogut.admin.post('/api/v1/projects', { name: 'both', members: ['default', 'other'] });
  const { body } = await kogut.admin.get(
    '/prometheus/api/v1/query?query=sum+by(project)(backlog)&project=both',
  );
  expect(body.data.result).toMatchObject([{ metric: { project: 'default' }, value: { 1: '10' } }]);
});

test('a rule neither clears nor fires while the source fails or answers in part', async () => {
  await name();
  for (const promql of ['backlog > 5', 'absent(backlog{at="far"})'])
    await kogut.admin.post('/api/v1/rules', { name: promql.slice(0, 6), promql, forMs: 0 });
  const evaluate = (all) => Promise.all(all.map((rule) => evaluateRule(rule, new AbortController().signal)));
  const before = (await evaluate(await db().select().from(rules).orderBy(rules.name))).map(
    ({ after }) => after,
  );
  expect(before.map(({ firing }) => firing)).toEqual([0, 1]);

  const empty = { resultType: 'matrix', result: [] };
  for (const given of [
    [500, ''],
    success(empty, { isPartial: true }),
    success(empty, { warnings: ['no store'] }),
  ]) {
    answer = () => given;
    const error = expect.stringContaining('The metrics source');
    expect(await evaluate(before)).toMatchObject([
      { changes: [], after: { firing: 0, error } },
      { changes: [], after: { firing: 1, error } },
    ]);
  }
});

test('a range whose answer is too large is read in slices, each sample once', async () => {
  await name();
  const present = Math.floor(Date.now() / 1000);
  const values = Array.from({ length: 3000 }, (_, i) => [present - 3005 + i, '1']);
  answer = (form) =>
    /\[\d{4}s\]$/.test(form.get('query'))
      ? [200, ' '.repeat(2 ** 24)]
      : matrixOf({ __name__: 'wide' }, values);
  expect(valuesOf(await ask('count_over_time(wide[1h])'))).toEqual(['3000']);
  expect(requests).toHaveLength(5);
});

test('kogut.toml takes the source over, and takes it away', async () => {
  const apply = (toml) => transaction((tx) => applyConfig(tx, parseConfig(toml, { TENANT: 'shop' }).config));
  await name({ token: 'from-the-panel' });
  await apply(
    `[metrics_source]\nurl = "${server.url}"\nallow_private = true\nheaders = { X-Scope-OrgID = "\${TENANT}" }`,
  );
  expect(await headersSent()).toMatchObject({ 'x-scope-orgid': 'shop' });
  expect(requests.at(-1).headers).not.toHaveProperty('authorization');
  expect([(await name()).status, (await kogut.admin.delete(PATH)).status]).toEqual([409, 409]);
  await apply('');
  expect((await kogut.admin.get(PATH)).body.sources).toEqual([]);
});
