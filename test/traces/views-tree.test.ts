import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupMessage, messageOf } from '@/lib/traces/views/cause';
import { drawFlamegraph } from '@/lib/traces/views/flamegraph';
import { divideTime } from '@/lib/traces/views/own-time';
import { readTraceId } from '@/lib/traces/views/trace-id';
import { descend, growTree } from '@/lib/traces/views/tree';

const T0 = Date.UTC(2027, 0);
const outline = (id, parentId, start, durationMs, more) => ({
  traceId: 't',
  id,
  parentId,
  serviceId: 'shop',
  endpoint: id,
  kind: 'internal',
  start: T0 + start,
  durationMs,
  failed: false,
  ...more,
});
const ownTimes = (...spans) =>
  Object.fromEntries(divideTime(growTree(spans)[0]).map(({ node, ownMs }) => [node.span.id, ownMs]));

const anySpans = fc.array(
  fc.record({
    parent: fc.nat(30),
    start: fc.integer({ min: -500, max: 2000 }).map((tenths) => tenths / 10),
    durationMs: fc.nat(200),
    serviceId: fc.constantFrom('a', 'b'),
    endpoint: fc.constantFrom('x', 'y'),
    kind: fc.constantFrom('server', 'client', 'consumer'),
  }),
  { minLength: 1, maxLength: 40, size: 'max' },
);

test("a tree's parts sum to its root, and so do its frames", () => {
  fc.assert(
    fc.property(anySpans, (given) => {
      const spans = given.map(({ parent, start, durationMs, ...more }, index) =>
        outline(`${index}`, index === 0 ? null : `${parent % index}`, start, durationMs, more),
      );
      const [root] = growTree(spans);
      const parts = divideTime(root).map(({ ownMs }) => ownMs);
      expect(Math.min(...parts)).toBeGreaterThan(-1e-9);
      expect(parts.reduce((a, b) => a + b)).toBeCloseTo(root.span.durationMs, 6);
      const { frames } = drawFlamegraph({ band: [[root], [root]], rest: [] }, String);
      expect(frames.reduce((sum, frame) => sum + frame.bandSelfMs, 0)).toBeCloseTo(root.span.durationMs, 1);
    }),
    { seed: 8, numRuns: 300 },
  );
});

test('whatever the parents are, each span appears once, wherever it stood in the list', () => {
  fc.assert(
    fc.property(anySpans, (given) => {
      const spans = given.map(({ parent, start, durationMs }, index) =>
        outline(`${index}`, `${parent}`, start, durationMs),
      );
      const idsOf = (list) => [...descend(growTree(list))].map(({ span }) => span.id);
      expect(idsOf(spans).sort()).toEqual(spans.map(({ id }) => id).sort());
      expect(idsOf([...spans.toReversed(), ...spans])).toEqual(idsOf(spans));
    }),
    { seed: 8 },
  );
});

test('parallel children share their time, and a child ends with its parent', () => {
  expect(
    ownTimes(
      outline('root', null, 0, 100),
      outline('a', 'root', 10, 40),
      outline('b', 'root', 10, 40),
      outline('late', 'root', 90, 500),
    ),
  ).toEqual({ root: 50, a: 20, b: 20, late: 10 });
});

test("a callee whose clock is off is still within its call, but a message's consumer is not", () => {
  const [there, queued] = [
    { serviceId: 'pay', kind: 'server' },
    { serviceId: 'mail', kind: 'consumer' },
  ];
  expect(
    ownTimes(
      outline('call', null, 0, 100),
      outline('callee', 'call', -5000, 80, there),
      outline('query', 'callee', -4990, 50, { serviceId: 'pay' }),
      outline('consumer', 'call', 3000, 20, queued),
    ),
  ).toEqual({ call: 20, callee: 30, query: 50 });
});

test('10,000 levels make a flamegraph of bounded depth that loses no time', () => {
  const chain = Array.from({ length: 10_000 }, (_, i) =>
    outline(`${i}`, i ? `${i - 1}` : null, i, 20_000 - 2 * i),
  );
  const { frames } = drawFlamegraph({ band: [growTree(chain)], rest: [] }, String);
  expect(frames).toHaveLength(41);
  expect(frames.at(-1)).toMatchObject({ depth: 40, bandSelfMs: 19_920 });
});

const ID = '4bf92f3577b34da6a3ce929d0e0e4736';

test.each([
  ` ${ID.toUpperCase()}\n`,
  `"${ID}",`,
  `0x${ID}`,
  `trace_id=${ID}`,
  `"traceId": "${ID}"`,
  '4bf92f35-77b3-4da6-a3ce-929d0e0e4736',
  `00-${ID}-00f067aa0ba902b7-01`,
  `traceparent: 00-${ID}-00f067aa0ba902b7-01`,
  `https://kogut.test/explore/traces/${ID}?span=1`,
])('%j is read as a trace id', (pasted) => expect(readTraceId(pasted)).toBe(ID));

test.each(['', ID.slice(1), `${ID}0`, `order.id=${ID}`])('%j is no trace id', (pasted) =>
  expect(readTraceId(pasted)).toBeNull(),
);

test.each([
  ['order 8812 not found', 'order * not found'],
  ['no cart 4bf92f35-77b3-4da6-a3ce-929d0e0e4736 for a@b.test\n  at x', 'no cart * for *'],
  ['connect ECONNREFUSED 10.0.0.4:5432', 'connect ECONNREFUSED *'],
  ['card cus_9sK2mQ1 declined after 1.5s', 'card cus_* declined after *'],
  ['s3 answered 503', 's3 answered 503'],
])('%j is grouped as %j', (message, reason) => expect(groupMessage(message)).toBe(reason));

test.each([
  [
    {
      events: [
        { name: 'exception', attributes: { 'exception.type': 'TypeError', 'exception.message': 'no' } },
      ],
      statusMessage: 'no',
    },
    'TypeError: no',
  ],
  [{ statusMessage: 'timed out' }, 'timed out'],
  [{ attributes: { 'http.status_code': 502 } }, 'HTTP 502'],
  [{ attributes: { 'error.type': 'ECONNRESET' } }, 'ECONNRESET'],
  [{}, 'Failed without a message'],
])('a failed span says what it can: %j', (span, message) => {
  expect(messageOf({ events: [], attributes: {}, statusMessage: null, ...span })).toBe(message);
});
