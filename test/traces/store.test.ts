import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { projects } from '@/lib/access/schema';
import { storeSpans } from '@/lib/intake/otlp/traces/store';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { groupIds } from '@/lib/traces/endpoint';
import { MOST_NAMES } from '@/lib/traces/rollups/names';
import { readCalls, readEndpoints, readRequests } from '@/lib/traces/rollups/read';
import { expireSpanRollups, rollUpSpans } from '@/lib/traces/rollups/roll-up';
import { expireSpans } from '@/lib/traces/store/expire';
import { sampleSpans } from '@/lib/traces/store/sample';
import { scanSpans } from '@/lib/traces/store/scan';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { readTrace, newSpanId, newTraceId, protobufOf, span, storeTestSpans } from './support';

useDatabase();
const NOW = Date.UTC(2026, 2, 10, 0, 30);
const RECENT = { from: NOW - HOUR, to: NOW };
let project;
let made = 0;

async function newProject() {
  const id = `project-${++made}`;
  await db().insert(projects).values({ id, name: id, source: 'api', createdAt: NOW });
  return id;
}

beforeEach(async () => {
  stopClockAt(NOW);
  project = await newProject();
});

const store = (spans) => storeTestSpans(project, spans);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function scan(filter = {}, range = RECENT, projectIds = [project]) {
  const found = [];
  for await (const page of scanSpans(projectIds, range, filter)) found.push(...page);
  return found;
}

async function counts(range = RECENT, filter = {}) {
  const rows = await readEndpoints([project], range, filter);
  return Object.fromEntries(rows.map(({ endpoint, tally }) => [endpoint, [tally.count, tally.errors]]));
}

async function stored(given) {
  const sent = span(given);
  await store([sent]);
  return (await readTrace([project], sent.traceId))[0];
}

describe('a span', () => {
  test('returns as it was sent', async () => {
    const given = {
      name: 'naïve\0 job 7',
      parentId: newSpanId(),
      kind: 'consumer',
      start: NOW - 1000.125,
      durationMs: 0.007,
      failed: true,
      statusMessage: 'no stock',
      attributes: { text: 'żółć', whole: -3, part: 0.5, flag: false, list: ['a', 1], map: { inner: 'b' } },
      events: [{ name: 'exception', ts: NOW - 1000, attributes: { 'exception.type': 'RangeError' } }],
      links: [{ traceId: newTraceId(), spanId: newSpanId() }],
    };
    expect(await stored(given)).toMatchObject({ ...given, resource: { 'service.name': 'web' } });
  });

  test('leaves its secrets behind', async () => {
    const secrets = {
      'http.request.header.authorization': ['Bearer hunter2'],
      'http.request.header.proxy_authorization': 'hunter2',
      'http.response.header.Set-Cookie': 'id=hunter2',
      HTTP_COOKIE: 'id=hunter2',
      headers: { Cookie: 'id=hunter2' },
      'url.full': 'https://shop:hunter2@example.com/a?sig=hunter2&page=2',
      'authorization.result': 'denied',
    };
    const found = await stored({
      attributes: secrets,
      resource: secrets,
      events: [{ name: 'retry', attributes: secrets }],
    });
    expect(JSON.stringify(found)).not.toContain('hunter2');
    expect(found.attributes).toEqual({
      headers: {},
      'url.full': 'https://REDACTED@example.com/a?sig=REDACTED&page=2',
      'authorization.result': 'denied',
    });
  });

  test.each([
    [{ attributes: { 'http.status_code': '503' } }, true],
    [{ attributes: { 'http.response.status_code': 500 } }, true],
    [{ attributes: { 'http.response.status_code': 404 } }, false],
    [{ attributes: { 'http.response.status_code': 500 }, failed: false }, false],
  ])('with %j has failed: %s', async (given, failed) => expect((await stored(given)).failed).toBe(failed));

  test.each([
    [
      'GET',
      { 'http.route': '/users/:id', 'http.request.method': 'GET', 'url.path': '/users/7' },
      'GET /users/:id',
    ],
    ['GET', { 'url.path': '/users/7' }, 'GET /users/{id}'],
    ['HTTP POST', { 'http.method': 'POST', 'http.target': '/carts/12?coupon=a' }, 'POST /carts/{id}'],
    ['GET', { 'http.url': 'https://example.com?a=1' }, 'GET /'],
    ['GET', {}, 'GET'],
  ])('named %s with %j is %s', async (name, attributes, endpoint) =>
    expect((await stored({ name, attributes })).endpoint).toBe(endpoint),
  );
});

test.each([
  ['GET /a/3f2b8c1e-77aa-4c0d-9e1b-0123456789ab/b/42?x=1', 'GET /a/{id}/b/{id}'],
  ['GET /commit/9f1c2ab/ord_8f3K2j1hQz', 'GET /commit/{id}/ord_{id}'],
  ['GET /u/someone@example.com/2026-03-10', 'GET /u/{id}/{id}'],
  ['GET /s/V1StGXR8_Z5jdHi6B-myT/01ARZ3NDEKTSV4RRFFQ69G5FAV', 'GET /s/{id}/{id}'],
  ['GET /c/cjld2cjxh0000qzrmn831i7rn', 'GET /c/{id}'],
  ['process order-17', 'process order-{id}'],
  ...['GET /api/v2/oauth2Callback', 'GET /v1.2/s3/sha256/i18n', 'shop.v1.Carts/GetCartByUserId'].map(
    (name) => [name, name],
  ),
])('%s is grouped as %s', (name, grouped) => expect(groupIds(name)).toBe(grouped));

test('a trace arrives in any order, and a resent batch counts once', async () => {
  const root = span({ start: NOW - 40 * MINUTE, durationMs: 20 * MINUTE });
  const child = span({
    service: 'api',
    name: 'GET /stock',
    traceId: root.traceId,
    parentId: root.id,
    start: NOW - 25 * MINUTE,
  });
  await Promise.all([store([child]), store([child])]);
  await rollUpSpans();
  for (const batch of [[root], [child], [root]]) await store(batch);
  expect((await readTrace([project], root.traceId)).map(({ id }) => id)).toEqual([root.id, child.id]);
  expect(await counts()).toEqual({ 'GET /': [1, 0], 'GET /stock': [1, 0] });
  expect(await readTrace([await newProject()], root.traceId)).toEqual([]);
});

test('bad spans are refused, and the rest is kept', async () => {
  const bad = [
    { traceId: '0'.repeat(32) },
    { id: 'not hex' },
    { parentId: 'abcd' },
    { start: NOW - 8 * DAY },
    { start: NOW + 2 * HOUR },
  ];
  const refusals = await storeSpans(project, protobufOf([...bad, { parentId: '0'.repeat(16) }].map(span)));
  expect(refusals.count).toBe(5);
  expect(refusals.message).toMatch(/trace id.*span id.*parent.*older.*ahead/);
  expect(await scan()).toMatchObject([{ parentId: null }]);
});

test('a scan finds what a plain filter does, newest first', async () => {
  const sent = fc
    .sample(fc.tuple(fc.nat(HOUR + 10 * MINUTE), fc.nat(3), fc.nat(200), fc.boolean()), {
      seed: 8,
      numRuns: 300,
    })
    .map(([age, kind, tenths, failed], i) =>
      span({
        name: `job ${'abcd'[kind]}`,
        start: NOW - 1 - age - i / 1000,
        durationMs: tenths / 10,
        failed,
        ...(i % 3 === 0 && { kind: 'internal', parentId: newSpanId() }),
        attributes: { order: `order-${i % 100}`, tries: kind },
      }),
    );
  const other = await newProject();
  await storeTestSpans(other, sent.slice(0, 20));
  for (let i = 20; i < 200; i += 20) await store(sent.slice(i, i + 20));
  await Promise.all(sent.slice(200).map((one) => store([one])));
  const inRange = sent.filter(({ start }) => start >= RECENT.from).sort((a, b) => b.start - a.start);
  for (const [filter, matches] of [
    [{}, () => true],
    [{ endpoint: 'job b', failed: true }, (one) => one.name === 'job b' && one.failed],
    [{ requestsOnly: true, failed: false }, (one) => !one.parentId && !one.failed],
    [{ minMs: 10.1, maxMs: 11.3 }, (one) => one.durationMs >= 10.1 && one.durationMs <= 11.3],
    [{ attributes: { tries: '2', 'service.name': 'web' } }, (one) => one.attributes.tries === 2],
    [{ value: 'order-7' }, (one) => one.attributes.order === 'order-7'],
    [{ serviceIds: ['unknown'] }, () => false],
  ]) {
    const wanted = inRange.filter(matches).map(({ id }) => id);
    expect((await scan(filter, RECENT, [project, other])).map(({ id }) => id)).toEqual(wanted);
    const { spans, isComplete } = await sampleSpans([project, other], RECENT, filter, 30);
    expect(new Set(spans.map(({ id }) => id)).size).toBe(Math.min(30, wanted.length));
    expect(wanted).toEqual(expect.arrayContaining(spans.map(({ id }) => id)));
    expect(isComplete).toBe(wanted.length <= 30);
  }
});

test('percentiles are within 2% of exact, waiting, rolled up and with late spans', async () => {
  const request = fc.record({
    age: fc.integer({ min: 1, max: DAY }),
    power: fc.integer({ min: -100, max: 500 }),
    failed: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(request, { minLength: 2, maxLength: 100, size: 'max' }), async (requests) => {
      project = await newProject();
      const sent = requests.map(({ age, power, failed }) =>
        span({ start: NOW - age, durationMs: Math.round(10 ** (3 + power / 100)) / 1000, failed }),
      );
      async function check(spans) {
        const [{ tally }] = await readEndpoints([project], { from: NOW - DAY, to: NOW });
        const sorted = spans.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
        expect(tally).toMatchObject({
          count: spans.length,
          errors: spans.filter(({ failed }) => failed).length,
        });
        for (const percent of [50, 95, 99]) {
          const exact = sorted[Math.ceil((percent * sorted.length) / 100) - 1];
          expect(Math.abs(tally.latency.percentileMs(percent) / exact - 1)).toBeLessThanOrEqual(0.02);
        }
        const x = times(206, (i) => NOW - DAY + i * 7 * MINUTE);
        const [{ tallies }] = await readRequests([project], null, x, NOW);
        const exact = x.map(
          (from) => spans.filter(({ start }) => start >= from && start < from + 7 * MINUTE).length,
        );
        expect(tallies.map(({ count }) => count)).toEqual(exact);
      }
      const early = sent.slice(0, sent.length >> 1);
      await store(early);
      await check(early);
      await rollUpSpans();
      await store(sent.slice(early.length));
      await check(sent);
      await rollUpSpans();
      await check(sent);
    }),
    { seed: 8, numRuns: 6 },
  );
});

test('endpoints past the cap are folded, and routes keep their room', async () => {
  const letters = (i) => [...String(i)].map((digit) => 'ghijklmnop'[digit]).join('');
  await store(times(MOST_NAMES.endpoint + 5, (i) => span({ name: `GET /${letters(i)}` })));
  await store([
    span({ name: 'GET /late' }),
    span({ name: 'GET /g' }),
    span({ attributes: { 'http.route': '/cart' } }),
  ]);
  const found = await counts();
  expect(Object.keys(found)).toHaveLength(MOST_NAMES.endpoint + 2);
  expect(found).toMatchObject({ '(other)': [6, 0], 'GET /g': [2, 0], 'GET /cart': [1, 0] });
  expect(await scan({ endpoint: '(other)' })).toHaveLength(6);
});

test('calls are tallied by peer, under old and new names', async () => {
  const calls = [
    { 'db.system': 'postgresql', 'db.name': 'shop', 'net.peer.name': 'DB', 'net.peer.port': 5432 },
    { 'db.system.name': 'postgresql', 'db.namespace': 'shop', 'server.address': 'db', 'server.port': 5432 },
    { 'http.url': 'https://pay.example.com/charges/1', 'peer.service': 'pay' },
    {
      'http.request.method': 'POST',
      'server.address': 'pay.example.com',
      'server.port': 443,
      'service.peer.name': 'pay',
    },
  ];
  await store(
    calls.map((attributes, i) =>
      span({ kind: 'client', parentId: newSpanId(), attributes, failed: i === 3 }),
    ),
  );
  expect(await readCalls([project], null, [RECENT.from], NOW)).toMatchObject([
    {
      peer: { kind: 'database', system: 'postgresql', name: 'shop', address: 'db:5432' },
      tallies: [{ count: 2, errors: 0 }],
    },
    {
      peer: { kind: 'http', address: 'pay.example.com', service: 'pay' },
      tallies: [{ count: 2, errors: 1 }],
    },
  ]);
  expect(await counts()).toEqual({});
});

test.each([
  { service: '/k8s/default/checkout' },
  { service: 'checkout', scope: 'coroot-node-agent' },
  { service: 'checkout', resource: { 'telemetry.distro.name': 'opentelemetry-ebpf-instrumentation' } },
])('spans of the eBPF agent %j stand in only where there are no others', async (mark) => {
  await store([span({ ...mark, name: 'query', kind: 'client' })]);
  const { serviceId } = (await scan())[0];
  expect(await counts()).toEqual({ query: [1, 0] });
  await store([span({ start: NOW - 10 * MINUTE })]);
  for (const settle of [() => {}, rollUpSpans]) {
    await settle();
    expect(await counts()).toEqual({ 'GET /': [1, 0] });
    expect(await counts(RECENT, { serviceId })).toEqual({});
    expect(await counts({ from: NOW - MINUTE, to: NOW })).toEqual({ query: [1, 0] });
  }
  expect(await scan()).toMatchObject([{ endpoint: 'GET /' }]);
});

test('spans expire with their retention, and their figures after 400 days', async () => {
  const sent = span();
  await store([sent]);
  await rollUpSpans();
  for (const days of [6, 9, 40, 399, 402]) {
    stopClockAt(NOW + days * DAY);
    await Promise.all([expireSpans(), expireSpanRollups()]);
    expect(await readTrace([project], sent.traceId)).toHaveLength(days < 7 ? 1 : 0);
    expect(await counts()).toEqual(days < 400 ? { 'GET /': [1, 0] } : {});
  }
});
