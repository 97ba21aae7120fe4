import { once } from 'node:events';
import { request } from 'node:http';
import fc from 'fast-check';
import { compressSync } from 'snappy';
import { beforeAll, expect, test } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { readSeries } from '@/lib/series/read';
import { useKogut } from '../support/kogut';
import { encodeWrite, WRITE_HEADERS } from '../support/remote-write';

const kogut = useKogut({ worker: false });
const PATH = '/prometheus/api/v1/write';
const MEBIBYTE = 1024 * 1024;
const STALE = 0x7ff0000000000002n;
const T = Date.now() - HOUR;
let agent;

beforeAll(async () => {
  agent = (await kogut.token('agent')).credentials;
});

async function send(body, { headers, query = '', url = kogut.web.nextUrl() } = {}) {
  const response = await fetch(url + PATH + query, {
    method: 'POST',
    headers: { ...WRITE_HEADERS, ...agent, ...headers },
    body,
  });
  return { status: response.status, text: await response.text(), headers: response.headers };
}
const write = (series, options) => send(compressSync(encodeWrite(series)), options);
const one = (name, labels = {}, samples = [[T, 1]]) => ({ labels: { __name__: name, ...labels }, samples });

async function stored(name, projectId = 'default') {
  const rows = await db().$client`
    select id, labels from series where project_id = ${projectId} and labels ->> '__name__' = ${name} order by id`;
  const ids = rows.map(({ id }) => id);
  const read = await readSeries('metricsMs', ids, { from: 0, to: T + 9 * DAY });
  return rows.map(({ id, labels }) => {
    const { times = [], values = new Float64Array() } = read.get(id) ?? {};
    const bits = [...new BigUint64Array(values.slice().buffer)];
    return { labels, times: [...times], values: [...values], bits };
  });
}

test('values come back bit for bit, stale markers included', async () => {
  const random = fc.sample(fc.bigInt(0n, 2n ** 64n - 1n), { seed: 6, numRuns: 500 });
  const bits = [STALE, 0x7ff8000000000001n, 1n << 63n, 0n, 1n, 0xfff0000000000000n, ...random];
  const samples = bits.map((value, index) => [T + index, value]);
  expect((await write([one('exact', {}, samples)])).status).toBe(204);
  expect((await stored('exact'))[0].bits).toEqual(bits);
});

test('repeats, late samples, and labels that are unsorted or empty make one series', async () => {
  const first = one('same', { a: '1', b: 'żółć' }, [[T + 2, 2]]);
  const late = { labels: { b: 'żółć', c: '', a: '1', __name__: 'same' }, samples: [[T + 1, 1]] };
  for (const series of [[first], [first, first], [late], [first, late]])
    expect((await write(series)).status).toBe(204);
  const found = await stored('same');
  expect(found).toMatchObject([{ times: [T + 1, T + 2], values: [1, 2] }]);
  expect(found[0].labels).toEqual(first.labels);
});

const withPair = (name, value) => ({
  labels: [...Object.entries(one('faulty', { a: '1' }).labels), [name, value]],
  samples: [[T, 1]],
});

test.each([
  ['too old', one('faulty', {}, [[T - 900 * DAY, 1]]), /faulty.*old/],
  ['before 1970', one('faulty', {}, [[-1, 1]]), /faulty.*old/],
  ['too far ahead', one('faulty', {}, [[T + 3 * HOUR, 1]]), /faulty.*ahead/],
  ['a repeated label', withPair('a', '2'), /faulty.*"a".*twice/],
  ['not UTF-8', withPair('b', Buffer.of(0xff)), /faulty.*UTF-8/],
  ['a NUL', withPair('b', '\0'), /faulty.*NUL/],
  ['a long label', withPair('b', 'x'.repeat(100_000)), /faulty.*over 4096 bytes/],
  ['nameless', { labels: { job: 'api' }, samples: [[T, 1]] }, /name/],
  ['a native histogram', { ...one('faulty', {}, []), histograms: 1 }, /faulty.*native histogram/],
])('what is %s is named, and the rest is kept', async (cause, faulty, message) => {
  const answer = await write([one(`before ${cause}`), faulty, one(`after ${cause}`, {}, [[T, 2]])]);
  expect(answer).toMatchObject({ status: 400, text: expect.stringMatching(message) });
  expect(await stored(`before ${cause}`)).toMatchObject([{ values: [1] }]);
  expect(await stored(`after ${cause}`)).toMatchObject([{ values: [2] }]);
  expect(await stored('faulty')).toEqual([]);
});

test('a series keeps its timely samples', async () => {
  const samples = [1, T, T + 1, T + DAY].map((time, index) => [time, index]);
  expect((await write([one('mixed', {}, samples)])).status).toBe(400);
  expect(await stored('mixed')).toMatchObject([{ values: [1, 2] }]);
});

test('a request may hold only metadata', async () => {
  await write([one('described_total')]);
  const metadata = [{ type: 1, name: 'described_total', help: 'Things\0 done', unit: 'things' }];
  expect((await send(compressSync(encodeWrite([], metadata)))).status).toBe(204);
  const { body } = await kogut.admin.get('/prometheus/api/v1/metadata?metric=described_total');
  expect(body.data.described_total).toMatchObject([{ type: 'counter', unit: 'things' }]);
});

test.each([
  [{ 'content-type': 'application/x-protobuf;proto=io.prometheus.write.v2.Request' }, 415],
  [{ 'content-type': 'application/json' }, 415],
  [{ 'content-encoding': 'zstd' }, 415],
  [{ 'content-type': 'Application/X-Protobuf; proto="prometheus.WriteRequest"' }, 204],
])('%o answers %i', async (headers, status) => {
  expect((await write([one('typed')], { headers })).status).toBe(status);
});

test('a broken body stores nothing', async () => {
  const whole = encodeWrite([one('broken'), one('broken', { a: '1' })]);
  for (const [body, cause] of [
    [Buffer.alloc(0), /snappy/],
    [whole, /snappy/],
    [compressSync(whole).subarray(0, -3), /snappy/],
    [compressSync(whole.subarray(0, -3)), /WriteRequest/],
  ])
    expect(await send(body)).toMatchObject({ status: 400, text: expect.stringMatching(cause) });
  expect(await stored('broken')).toEqual([]);
});

test('a body that would unpack to too much is refused', async () => {
  const answer = await send(compressSync(Buffer.alloc(33 * MEBIBYTE)));
  expect(answer).toMatchObject({ status: 413, text: expect.stringContaining('32 MiB') });
});

test('senders are told to wait while too much is arriving', async () => {
  const url = kogut.web.nextUrl();
  const headers = { ...WRITE_HEADERS, ...agent, 'content-length': 32 * MEBIBYTE };
  const slow = Array.from({ length: 5 }, () => request(url + PATH, { method: 'POST', headers }));
  for (const sending of slow) sending.on('error', () => {}).write('x');
  const [refused] = await Promise.any(slow.map((sending) => once(sending, 'response')));
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([503, '1']);
  for (const sending of slow) sending.destroy();
  await expect.poll(async () => (await write([one('patient')], { url })).status).toBe(204);
});

test('the token or ?project= chooses the project', async () => {
  const { id } = (await kogut.admin.post('/api/v1/projects', { name: 'shop' })).body;
  await write([one('placed', {}, [[T, 1]])]);
  await write([one('placed', {}, [[T, 2]])], { query: '?project=shop' });
  await write([one('placed', {}, [[T + 1, 3]])], {
    headers: (await kogut.token('agent', 'shop')).credentials,
  });
  expect(await stored('placed')).toMatchObject([{ values: [1] }]);
  expect(await stored('placed', id)).toMatchObject([{ values: [2, 3] }]);
});

test('a revoked token is refused on its next request', async () => {
  const { id, token } = (await kogut.admin.post('/api/v1/tokens', { scope: 'agent', label: 'old' })).body;
  const options = { headers: { authorization: `Bearer ${token}` }, url: kogut.web.nextUrl() };
  expect((await write([], options)).status).toBe(204);
  await kogut.admin.delete(`/api/v1/tokens/${id}`);
  expect((await write([], options)).status).toBe(401);
});

test('a failure to store is a 503, and sending again works', async () => {
  await db().$client`alter table series_batches rename to elsewhere`;
  const answer = await write([one('retried')]);
  await db().$client`alter table elsewhere rename to series_batches`;
  expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '5']);
  expect((await write([one('retried')])).status).toBe(204);
  expect(await stored('retried')).toMatchObject([{ values: [1] }]);
});

test('stored and refused samples are counted', async () => {
  await write([
    one('counted', {}, [
      [T, 1],
      [1, 1],
    ]),
  ]);
  const exposition = async () => (await kogut.admin.get('/metrics')).body;
  await expect.poll(exposition, { timeout: 10_000 }).toMatch(/accepted_total{endpoint="remote_write"} [1-9]/);
  expect(await exposition()).toMatch(/rejected_total{reason="refused_sample"} [1-9]/);
});
