import { afterAll, beforeAll, expect, test } from 'vitest';
import { askApi, remoteWrite } from '../promql/api/support';
import { freeAddress } from '../support/free-address';
import { useKogut } from '../support/kogut';
import { createFolder, startProgram } from '../support/process';

const kogut = useKogut({ worker: false });
const END = Math.floor(Date.now() / 60_000) * 60 - 60;
const START = END - 1200;
let folder, prometheus, theirs, ours, reader;

// No sample lies on a whole second, so none is on a range's edge, where Prometheus 2 and 3 differ.
function seriesOf(labels, valueAt) {
  const timeAt = (i) => (START + 15 * i) * 1000 + 1 + ((i * 37) % 900);
  return { labels, samples: Array.from({ length: 80 }, (_, i) => [timeAt(i), valueAt(i)]) };
}

const SERIES = [
  ...[1, 2, 3].map((n) =>
    seriesOf(
      { __name__: 'requests_total', instance: `host${n}`, job: n < 3 ? 'shop' : 'blog' },
      (i) => (i % 50) * n,
    ),
  ),
  ...['0.1', '1', '+Inf'].map((le, n) => seriesOf({ __name__: 'wait_bucket', le }, (i) => i * (3 + 2 * n))),
  ...[NaN, Infinity, -Infinity, 1e-7, 1e21, 1 / 3].map((value, n) =>
    seriesOf({ __name__: 'odd', text: `"Łódź" <${n}>` }, () => value),
  ),
  seriesOf({ __name__: 'ending' }, (i) => (i < 70 ? i : 0x7ff0000000000002n)),
];

beforeAll(async () => {
  folder = createFolder();
  const address = await freeAddress();
  prometheus = startProgram([
    'prometheus',
    '--config.file=/dev/null',
    '--web.enable-remote-write-receiver',
    `--storage.tsdb.path=${folder.path}`,
    `--web.listen-address=${address}`,
  ]);
  await prometheus.waitFor(/ready to receive web requests/);
  [theirs, ours] = [`http://${address}`, `${kogut.web.nextUrl()}/prometheus`];
  reader = (await kogut.token('read')).credentials;
  await remoteWrite(`${theirs}/api/v1/write`, {}, SERIES);
  await remoteWrite(`${ours}/api/v1/write`, (await kogut.token('agent')).credentials, SERIES);
});

afterAll(async () => {
  await prometheus.stop('SIGKILL');
  folder.remove();
});

const askBoth = (path, parameters, method) =>
  Promise.all([theirs, ours].map((base) => askApi(base, path, parameters, { method, headers: reader })));

/** Without the order of series, or the last digits, which version 3 sums differently. */
function comparable({ status, text }) {
  const rounded = text.replace(
    /"(-?\d+\.\d{10,})"/g,
    (_, digits) => `"${Number(Number(digits).toPrecision(10))}"`,
  );
  const { data } = JSON.parse(rounded);
  const list = data?.result ?? data;
  if (typeof list?.[0] === 'object') list.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  return { status, data };
}

test.each([
  '1 + 1',
  '1e-9',
  'odd',
  'ending',
  'nothing',
  'requests_total offset 3m',
  'sum by (job) (rate(requests_total[5m]))',
  'irate(requests_total{instance=~"host[12]"}[1m])',
  'requests_total / on (job) group_left sum by (job) (requests_total)',
  'histogram_quantile(0.5, rate(wait_bucket[2m]))',
  'quantile_over_time(0.9, requests_total[4m]) > 20',
])('%s has the same answers', async (query) => {
  for (const [path, times, method] of [
    ['query', { time: END + 0.9995 }, 'GET'],
    ['query_range', { start: START + 300, end: new Date(END * 1000).toISOString(), step: '45s' }, 'POST'],
  ]) {
    const [expected, given] = await askBoth(path, { query, ...times }, method);
    expect(comparable(given)).toEqual({ ...comparable(expected), status: 200 });
  }
});

test.each([
  ['query', { query: 'requests_total[1m]', time: END }],
  ['query', { query: '"text"', time: END }],
  ['series', { 'match[]': '{job="shop"}', start: START, end: END }],
  ['labels', {}],
  ['labels', { 'match[]': 'odd' }],
  ['label/__name__/values', {}],
  ['label/instance/values', { 'match[]': '{job!="shop",job!=""}' }],
  ['query_exemplars', { query: 'odd' }],
  ['rules', {}],
  ['alerts', {}],
])('%s answers %j alike', async (path, parameters) => {
  const [expected, given] = await askBoth(path, parameters);
  expect(comparable(given)).toEqual({ ...comparable(expected), status: 200 });
});

const RANGE = { query: '1', start: 0, end: 60, step: 1 };

test.each([
  ['query', { query: '1', time: 'noon' }],
  ['query', { query: '1', timeout: 'soon' }],
  ['query_range', { ...RANGE, start: '' }],
  ['query_range', { ...RANGE, end: -1 }],
  ['query_range', { ...RANGE, step: '1.5m' }],
  ['query_range', { ...RANGE, step: '1e30' }],
  ['query_range', { ...RANGE, step: -1 }],
  ['query_range', { ...RANGE, end: 11_001 }],
  ['series', {}],
  ['metadata', { limit: 'ten' }],
])('%s refuses %j in the same words', async (path, parameters) => {
  const [expected, given] = await askBoth(path, parameters);
  // Version 3 dropped a capital.
  const error = expected.body.error.replace('Invalid', 'invalid');
  expect([given.status, given.body]).toEqual([400, { ...expected.body, error }]);
});

test.each([
  ['query', {}],
  ['query', { query: 'sum(' }],
  ['query', { query: 'rate(odd)' }],
  ['query', { query: 'odd + on () odd', time: END }],
  ['query_range', { ...RANGE, query: 'odd[1m]' }],
  ['series', { 'match[]': '{job=~".*"}' }],
  ['series', { 'match[]': '{job=~"("}' }],
])('%s refuses %j with the same kind of error', async (path, parameters) => {
  const [expected, given] = await askBoth(path, parameters);
  expect([given.status, given.body.errorType]).toEqual([expected.status, expected.body.errorType]);
  expect(given.body.status).toBe('error');
});

test.each([
  ['instant', [`--time=${END}`], ['odd']],
  ['range', [`--start=${END - 120}`, `--end=${END}`, '--step=1m'], ['sum(requests_total)']],
  ['series', ['--match=requests_total'], []],
  ['labels', [], ['job']],
])('promtool query %s prints the same', async (command, flags, rest) => {
  const signedIn = ours.replace('//', `//promtool:${reader.authorization.split(' ')[1]}@`);
  const [expected, given] = await Promise.all(
    [theirs, signedIn].map(
      (url) => startProgram(['promtool', 'query', command, ...flags, url, ...rest]).ended,
    ),
  );
  expect([given.code, given.stderr]).toEqual([0, '']);
  expect(given.stdout.split('\n').sort()).toEqual(expected.stdout.split('\n').sort());
});
