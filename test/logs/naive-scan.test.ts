import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rollUpLogs } from '@/lib/logs/counts/roll-up';
import { attributeText, formatAttributes } from '@/lib/logs/input';
import { SEVERITIES } from '@/lib/logs/line';
import { idOf, templateOf } from '@/lib/logs/patterns/shape';
import { findLogs } from '@/lib/logs/read/search';
import { chartLogs, rankPatterns } from '@/lib/logs/read/summaries';
import { mergeLogBatches } from '@/lib/logs/store/merge';
import { db } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { createProject, storeLines } from './send';

useDatabase();

const NOW = Date.UTC(2027, 2, 2, 1);
const WORDS = [
  'TimeoutError',
  'user_42',
  '10.0.0.12',
  'Zażółć',
  'ΟΔΟΣ',
  '数据库连接',
  'ok',
  'a\0b',
  '/cart?id=7',
  '🔥',
];
const PARTS = [
  ...WORDS.slice(0, 7),
  'timeout',
  'ERROR',
  '10.0.0.1',
  'ZAŻÓŁ',
  'οδος',
  '连接',
  'k',
  '🔥',
  'ok user_',
  'none',
];
const VALUES = ['42', 42, true, 'a b', '', null, ['x', 1], 'q"\t'];
const some = (values) => fc.constantFrom(...values);
const perhaps = (arbitrary) =>
  fc.option(arbitrary, { nil: undefined, freq: 2 }).chain((v) => some([v, undefined]));
const ids = (digits) => some(['a', 'b', 'c'].map((digit) => digit.repeat(digits)));
const pairs = fc.dictionary(some(['id', 'k 2']), some(VALUES), { maxKeys: 2 });

const line = fc.record({
  // Whole half minutes give ties, and lines on the very edges of steps, hours and days.
  ts: fc.integer({ min: 0, max: 360 }).map((n) => NOW - n * 30_000),
  service: some(['api', 'cart']),
  severity: some(SEVERITIES),
  body: fc.array(some(WORDS), { maxLength: 3 }).map((words) => words.join(' ')),
  traceId: fc.option(ids(32)),
  spanId: fc.option(ids(16)),
  attributes: pairs,
  resource: pairs,
});

const question = fc.record({
  from: some([7 * MINUTE, HOUR, 100 * MINUTE, 10 * HOUR, 80 * HOUR]).map((ms) => NOW - ms),
  to: some([0, 90_000, 6 * MINUTE]).map((ms) => NOW - ms),
  present: perhaps(fc.array(some(PARTS), { minLength: 1, maxLength: 2 })),
  absent: perhaps(some(PARTS)),
  service: perhaps(some(['api', 'cart'])),
  severities: perhaps(fc.subarray([...SEVERITIES], { minLength: 1 })),
  pair: perhaps(fc.tuple(some(['id', 'k 2']), some(VALUES.map(attributeText)))),
  traceId: perhaps(ids(32)),
  spanId: perhaps(ids(16)),
  pattern: perhaps(some(WORDS.map((word) => idOf(templateOf(word))))),
});

const holds = (body, part) => new RegExp(part.replace(/[.?]/g, '\\$&'), 'iu').test(body);
const has = (attributes, [key, value]) => key in attributes && attributeText(attributes[key]) === value;
const isWanted = (line, asked) =>
  (asked.present ?? []).every((part) => holds(line.body, part)) &&
  !(asked.absent && holds(line.body, asked.absent)) &&
  ['service', 'traceId', 'spanId'].every((field) => !asked[field] || asked[field] === line[field]) &&
  (asked.severities?.includes(line.severity) ?? true) &&
  (!asked.pair || has(line.attributes, asked.pair) || has(line.resource, asked.pair)) &&
  (!asked.pattern || idOf(templateOf(line.body)) === asked.pattern);

function queryOf({ present = [], absent, severities, pair, ...rest }) {
  const terms = [...present.map((part) => `"${part}"`), ...(absent ? [`-"${absent}"`] : [])];
  return {
    ...rest,
    search: terms.join(' '),
    severity: severities?.join(),
    attributes: pair && formatAttributes([pair]),
  };
}

function countsOf(lines, { range, stepMs }, keyOf) {
  const counts = {};
  for (const line of lines.filter(({ ts }) => ts >= range.from && ts < range.to)) {
    counts[keyOf(line)] ??= new Array((range.to - range.from) / stepMs).fill(0);
    counts[keyOf(line)][Math.floor((line.ts - range.from) / stepMs)]++;
  }
  return counts;
}

async function holdToScan(projectId, lines, asked) {
  const query = queryOf(asked);
  const wanted = lines.filter((line) => isWanted(line, asked));

  const found = [];
  let cursor;
  do {
    const page = await findLogs([projectId], { ...query, limit: 150, cursor });
    found.push(...page.entries);
    cursor = page.nextCursor;
  } while (cursor);
  const inRange = wanted.filter(({ ts }) => ts >= asked.from && ts <= asked.to);
  const newestFirst = inRange.reverse().sort((a, b) => b.ts - a.ts);
  const fields = (list) =>
    list.map((entry) => JSON.stringify(Object.keys(lines[0]).map((key) => entry[key])));
  expect(fields(found)).toEqual(fields(newestFirst));

  const histogram = await chartLogs([projectId], query);
  expect(histogram.estimated).toBe(false);
  expect(Object.fromEntries(histogram.series.map(({ severity, counts }) => [severity, counts]))).toEqual(
    countsOf(wanted, histogram, ({ severity }) => severity),
  );

  const ranked = await rankPatterns([projectId], { ...query, limit: 1000 });
  const expected = countsOf(wanted, ranked, ({ patternKey }) => patternKey);
  const times = (key) => lines.filter(({ patternKey }) => patternKey === key).map(({ ts }) => ts);
  expect(
    ranked.patterns.map((p) => `${p.service} ${p.id} ${p.counts} ${p.firstSeen} ${p.lastSeen}`).sort(),
  ).toEqual(
    Object.entries(expected)
      .map(([key, counts]) => `${key} ${counts} ${Math.min(...times(key))} ${Math.max(...times(key))}`)
      .sort(),
  );
  return found.length;
}

test('search, histogram and patterns equal a naive scan, raw, half rolled up and merged', async () => {
  const clock = stopClockAt(NOW);
  const [projectId, otherId] = [await createProject('shop'), await createProject('other')];
  const lines = fc.sample(line, { seed: 8, numRuns: 900 });
  for (const each of lines)
    Object.defineProperty(each, 'patternKey', { value: `${each.service} ${idOf(templateOf(each.body))}` });
  await storeLines(otherId, lines.slice(0, 50));
  const send = async (from, to, size) => {
    for (let at = from; at < to; at += size) await storeLines(projectId, lines.slice(at, at + size));
  };
  const batches = async () => (await db().$client`select from log_batches`).length;
  let matched = 0;
  const check = (sent, seed) =>
    fc.assert(
      fc.asyncProperty(
        question,
        async (asked) => void (matched += await holdToScan(projectId, lines.slice(0, sent), asked)),
      ),
      { seed, numRuns: 15, endOnFailure: true, examples: [[{ from: NOW - 10 * HOUR, to: NOW }]] },
    );

  await send(0, 600, 600);
  await check(600, 1);
  await rollUpLogs();
  await send(600, 900, 30);
  await check(900, 2);
  const before = await batches();
  clock.advance(3 * MINUTE);
  await Promise.all([rollUpLogs(), rollUpLogs(), mergeLogBatches(), mergeLogBatches()]);
  expect(await batches()).toBeLessThan(before / 3);
  await check(900, 3);
  expect(matched).toBeGreaterThan(3000);
});
