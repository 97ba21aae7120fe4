import { beforeAll, expect, test } from 'vitest';
import { useKogut } from '../../support/kogut';
import { askApi, remoteWrite } from './support';

const kogut = useKogut({ worker: false });
const END = Math.floor(Date.now() / 60_000) * 60 - 60;
const START = END - 600;
const ODD = {
  '-0': -0,
  NaN: NaN,
  '+Inf': Infinity,
  '-Inf': -Infinity,
  '1e-07': 1e-7,
  '1e+21': 1e21,
  '0.000001': 1e-6,
};
let reader;

const ask = (path, parameters, options) =>
  askApi(`${kogut.web.nextUrl()}/prometheus`, path, parameters, { headers: reader.credentials, ...options });
const dataOf = async (...asked) => (await ask(...asked)).body.data;

beforeAll(async () => {
  reader = await kogut.token('read');
  const counter = (job, perSecond, more) => ({
    labels: { __name__: 'requests_total', job, ...more },
    samples: Array.from({ length: 41 }, (_, i) => [(START + 15 * i) * 1000, 15 * i * perSecond]),
  });
  const odd = Object.entries(ODD).map(([text, value]) => ({
    labels: { __name__: 'odd', text },
    samples: [[END * 1000 - 950, value]],
  }));
  await remoteWrite(
    `${kogut.web.nextUrl()}/prometheus/api/v1/write`,
    (await kogut.token('agent')).credentials,
    [counter('shop', 2, { 'http.status': '200' }), counter('blog', 1), ...odd],
    [{ type: 1, name: 'requests_total', help: 'Requests' }],
  );
});

test("Grafana's connection test passes, by a form and with the token as a password", async () => {
  const basic = (password) => ({ authorization: `Basic ${btoa(`grafana:${password}`)}` });
  const headers = basic(reader.credentials.authorization.split(' ')[1]);
  const { text } = await ask('query', { query: '1+1', time: '4' }, { method: 'POST', headers });
  expect(text).toBe('{"status":"success","data":{"resultType":"scalar","result":[4,"2"]}}');
  expect(await dataOf('status/buildinfo')).not.toHaveProperty('features');
  expect(await ask('labels', {}, { headers: basic('kg_wrong') })).toMatchObject({
    status: 401,
    body: { status: 'error', errorType: 'unauthorized', error: expect.stringContaining('token') },
  });
  expect(await ask('labels', { project: 'nowhere' })).toMatchObject({
    status: 404,
    body: { status: 'error', errorType: 'not_found', error: expect.stringContaining('project') },
  });
  expect((await kogut.client(headers).get('/api/v1/metrics')).status).toBe(401);
});

test('numbers and times are written as Prometheus writes them', async () => {
  const { text, body } = await ask('query', { query: 'odd[1m]', time: new Date(END * 1000).toISOString() });
  expect(body.data.result).toHaveLength(7);
  for (const { metric, values } of body.data.result) expect(values).toEqual([[END - 0.95, metric.text]]);
  expect(text).toContain(`[${END - 1}.050,`);
  expect((await dataOf('query', { query: '-1.5e-7' })).result[1]).toBe('-0.00000015');
  expect((await dataOf('query', { query: '1.5e21' })).result[1]).toBe('1500000000000000000000');
});

test('a long answer arrives whole, and a limit cuts it with a warning', async () => {
  const range = { query: 'requests_total', start: START, end: END, step: '60ms' };
  const { result } = await dataOf('query_range', range);
  expect(result.map(({ values }) => values.length)).toEqual([10_001, 10_001]);
  expect(result.find(({ metric }) => metric.job === 'shop').values.at(-1)).toEqual([END, '1200']);
  expect((await ask('query_range', { ...range, step: '5m', limit: 1 })).body).toMatchObject({
    data: { result: { length: 1 } },
    warnings: ['results truncated due to limit'],
  });
});

test('series, labels, values and metadata follow their selectors', async () => {
  const both = [
    ['match[]', '{job="blog"}'],
    ['match[]', '{job=~"blog|shop"}'],
  ];
  expect(await dataOf('series', both, { method: 'POST' })).toHaveLength(2);
  expect(await dataOf('labels')).toEqual(['__name__', 'http.status', 'job', 'text']);
  expect(await dataOf('labels', { 'match[]': 'odd' })).toEqual(['__name__', 'text']);
  expect(await dataOf('labels', { start: 1, end: 2 })).toEqual([]);
  expect(await dataOf('label/U__http_2e_status/values')).toEqual(['200']);
  expect(await dataOf('label/job/values', { limit: 1 })).toEqual(['blog']);
  expect(await dataOf('label/constructor/values')).toEqual([]);
  expect(await dataOf('metadata', { metric: 'requests_total' })).toEqual({
    requests_total: [{ type: 'counter', help: 'Requests', unit: '' }],
  });
});

const RANGE = { query: '1', start: 0, end: 60, step: 1 };
test.each([
  ['query', { query: 'sum(' }, 400, 'bad_data', 'invalid parameter "query"'],
  ['query', { query: '1', time: '2027-02-30T00:00:00Z' }, 400, 'bad_data', 'to a valid timestamp'],
  ['query', { query: 'odd + on() odd', time: END }, 422, 'execution', 'duplicate series'],
  ['query', { query: 'max_over_time(odd[10d:1s])', timeout: '1ms' }, 503, 'timeout', 'timed out'],
  ['query_range', { ...RANGE, step: 0 }, 400, 'bad_data', 'zero or negative'],
  ['query_range', { ...RANGE, end: 11_001 }, 400, 'bad_data', '11,000 points'],
  ['query_range', { ...RANGE, end: -1 }, 400, 'bad_data', 'before start'],
  ['series', {}, 400, 'bad_data', 'no match[]'],
  ['labels', { 'match[]': '{job=~".*"}' }, 400, 'bad_data', 'match[]'],
])('%s refuses %j', async (path, parameters, status, errorType, error) => {
  expect(await ask(path, parameters)).toMatchObject({
    status,
    body: { status: 'error', errorType, error: expect.stringContaining(error) },
  });
});

test('a chart has the largest series on one axis, with gaps', async () => {
  const chart = (query) =>
    reader.get(
      `/api/v1/metrics/chart?${new URLSearchParams({ query, from: (START - 60) * 1000, to: (START + 60) * 1000, stepMs: 60_000, limit: 1 })}`,
    );
  expect((await chart('requests_total')).body).toMatchObject({
    x: [START - 60, START, START + 60].map((seconds) => seconds * 1000),
    series: [{ labels: { job: 'shop' }, values: [null, 0, 120] }],
    total: 2,
  });
  expect(await chart('rate(odd)')).toMatchObject({ status: 400, body: { errors: [{ field: 'query' }] } });
});

test('metrics are listed with what is known of them', async () => {
  expect((await reader.get('/api/v1/metrics?search=REQ')).body).toMatchObject({
    metrics: [{ name: 'requests_total', type: 'counter', unit: null, help: 'Requests', series: 2 }],
    total: 1,
    activeSeries: 9,
  });
});
