import { beforeAll, expect, test } from 'vitest';
import { MINUTE } from '@/lib/platform/duration';
import { useKogut } from '../support/kogut';
import { newSpanId, newTraceId, span, storeTestSpans } from './support';

const kogut = useKogut({ worker: false });
const from = Math.floor(Date.now() / MINUTE) * MINUTE - 30 * MINUTE;
const to = from + 10 * MINUTE;

const get = (path, query) =>
  kogut.admin.get(`/api/v1/traces${path}?${new URLSearchParams({ from, to, ...query })}`);
const read = async (path, query) => (await get(path, query)).body;

/** Of twenty, the last two wait for a slow query, and the first three fail in it. */
function checkout(index) {
  const [traceId, root, call, charge] = [newTraceId(), newSpanId(), newSpanId(), newSpanId()];
  const queryMs = index >= 18 ? 900 : 10;
  const shared = { traceId, start: from + (index >> 1) * MINUTE, failed: index < 3 };
  const statusMessage = index === 0 ? 'deadlock detected' : `order ${index}7 is locked`;
  return [
    span({
      ...shared,
      id: root,
      service: 'shop',
      name: 'POST /checkout',
      kind: 'server',
      durationMs: queryMs + 30,
    }),
    span({
      ...shared,
      id: call,
      parentId: root,
      service: 'shop',
      name: 'POST',
      kind: 'client',
      durationMs: queryMs + 20,
    }),
    span({
      ...shared,
      id: charge,
      parentId: call,
      service: 'pay',
      name: 'POST /charge',
      kind: 'server',
      durationMs: queryMs + 10,
    }),
    span({
      ...shared,
      parentId: charge,
      service: 'pay',
      name: 'UPDATE orders',
      kind: 'client',
      durationMs: queryMs,
      attributes: { 'order.id': `A-${index}` },
      ...(shared.failed && { statusMessage }),
    }),
  ];
}
const traces = Array.from({ length: 20 }, (_, index) => checkout(index));
const idOf = (index) => traces[index][0].traceId;

beforeAll(() => storeTestSpans('default', traces.flat()));

test('each endpoint of each service has its figures, and can be searched for and paged', async () => {
  const { endpoints, overall } = await read('/summary');
  expect(overall).toMatchObject({ count: 40, errors: 6 });
  expect(endpoints).toMatchObject([
    { service: 'pay', endpoint: 'POST /charge', rps: 20 / 600, errorRate: 0.15 },
    { service: 'shop', endpoint: 'POST /checkout', count: 20 },
  ]);
  expect(endpoints[1].p95Ms / 930).toBeCloseTo(1, 1);
  expect(await read('/summary', { search: 'CHECKOUT shop' })).toMatchObject({
    total: 1,
    endpoints: [endpoints[1]],
  });
  expect(await read('/summary', { limit: 1, offset: 1 })).toMatchObject({
    total: 2,
    endpoints: [endpoints[1]],
  });
});

test('errors are grouped by their deepest cause, with a sample', async () => {
  const cause = { service: 'pay', endpoint: 'UPDATE orders' };
  expect(await read('/errors', { service: 'shop' })).toMatchObject({
    failed: 3,
    sampled: false,
    errors: [
      {
        endpoint: 'POST /checkout',
        cause,
        reason: 'order * is locked',
        count: 2,
        sample: { traceId: idOf(2), message: 'order 27 is locked' },
      },
      { cause, reason: 'deadlock detected', count: 1 },
    ],
  });
});

test("a heatmap's cell leads to the traces that it counts", async () => {
  const { x, stepMs, rows, errors } = await read('/heatmap', { service: 'shop' });
  expect(errors).toEqual([2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
  expect(rows.flatMap(({ counts }) => counts).reduce((a, b) => a + b)).toBe(20);
  const { fromMs, toMs } = rows.findLast(({ counts }) => counts[9] === 2);
  const cell = { service: 'shop', bandFrom: x[9], bandTo: x[9] + stepMs, durFrom: fromMs, durTo: toMs };
  expect((await read('/outliers', cell)).band).toMatchObject({ traces: 2, averageMs: 930 });
});

test('outliers compare the traces from the p95 up with the rest, per trace', async () => {
  const answer = await read('/outliers', { service: 'shop' });
  expect(answer).toMatchObject({ band: { traces: 2 }, rest: { traces: 18, averageMs: 40 }, sampled: false });
  expect(
    answer.flamegraph.map((frame) => [frame.depth, frame.endpoint, frame.bandSelfMs, frame.restSelfMs]),
  ).toEqual([
    [0, 'POST /checkout', 10, 10],
    [1, 'POST', 10, 10],
    [2, 'POST /charge', 10, 10],
    [3, 'UPDATE orders', 900, 10],
  ]);
  expect((await read('/outliers', { durFrom: '0.5 s' })).flamegraph).toEqual(answer.flamegraph);
});

test('search pages through each trace once, newest first', async () => {
  const found = [];
  for (let page = { next: undefined }; page.next !== null; found.push(...page.traces)) {
    page = await read('', { limit: 3, ...(page.next && { cursor: page.next }) });
  }
  expect(found.map(({ traceId }) => traceId).sort()).toEqual(traces.map((_, index) => idOf(index)).sort());
  expect(found.map(({ ts }) => ts)).toEqual(traces.map(([{ start }]) => start).reverse());
  expect(new Set(found.map(({ service }) => service))).toEqual(new Set(['shop']));
});

test.each([
  [{ failed: 'true', service: 'pay' }, [0, 1, 2]],
  [{ durFrom: '500ms', endpoint: 'POST /checkout' }, [18, 19]],
  [{ search: 'order.id = "A-7"' }, [7]],
  [{ search: 'A-7' }, [7]],
  [{ search: `00-${idOf(4)}-00f067aa0ba902b7-01`, from: 0, to: 1 }, [4]],
  [{ search: 'A-77' }, []],
])('search %# finds its traces', async (query, indexes) => {
  expect((await read('', query)).traces.map(({ traceId }) => traceId).sort()).toEqual(
    indexes.map(idOf).sort(),
  );
});

test.each([
  ['', { durFrom: 'slow' }, 400, 'durFrom'],
  ['', { cursor: 'x' }, 400, 'cursor'],
  ['/outliers', { durFrom: '2s', durTo: '1s' }, 400, 'durTo'],
  ['/summary', { service: 'nobody' }, 404, 'service'],
  [`/${newTraceId()}`, {}, 404, 'trace'],
])('bad input %# is refused by name', async (path, query, status, named) => {
  const answer = await get(path, query);
  expect([answer.status, JSON.stringify(answer.body)]).toEqual([status, expect.stringContaining(named)]);
});

test('a trace is a tree with its cause, and a span has its details', async () => {
  const trace = await read(`/${idOf(1).toUpperCase()}`);
  const leaf = traces[1][3];
  expect(trace.cause).toEqual({ spanId: leaf.id, message: 'order 17 is locked' });
  expect(trace.spans.map(({ id, depth }) => [id, depth])).toEqual(
    traces[1].map(({ id }, depth) => [id, depth]),
  );
  expect(trace.spans[3]).toMatchObject(await read(`/${idOf(1)}/spans/${leaf.id}`));
  expect(trace.spans[3].attributes).toEqual({ 'order.id': 'A-1' });
});

test('10,000 levels, a missing parent and a loop are all shown', async () => {
  const shared = { traceId: newTraceId(), service: 'deep', start: to + MINUTE };
  const ids = Array.from({ length: 10_004 }, newSpanId);
  const parents = [undefined, ...ids.slice(0, 9999), ids[10_003], ids[10_002], ids[10_001]];
  await storeTestSpans(
    'default',
    parents.map((parentId, index) => span({ ...shared, id: ids[index], parentId })),
  );
  const { spans } = await read(`/${shared.traceId}`, { details: 'false' });
  expect(spans).toHaveLength(10_003);
  expect(spans[9999]).toMatchObject({ id: ids[9999], depth: 9999 });
  expect(spans.flatMap(({ detached }) => detached ?? []).sort()).toEqual(['cycle', 'missing']);
});

test('a flood of errors is sampled, says so, and does not hide a rare one elsewhere', async () => {
  const range = { from: to + 5 * MINUTE, to: to + 10 * MINUTE };
  const failure = (name, index) =>
    span({
      service: 'flood',
      name,
      kind: 'server',
      start: range.from + index * 100,
      failed: true,
      statusMessage: name,
    });
  await storeTestSpans(
    'default',
    Array.from({ length: 2000 }, (_, index) => failure(index === 777 ? 'rare' : 'common', index)),
  );
  expect(await read('/errors', range)).toMatchObject({
    sampled: true,
    errors: [
      { reason: 'common', count: 1999 },
      { reason: 'rare', count: 1 },
    ],
  });
});
