import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { activeProjects, ensureDefaultProject } from '@/lib/access/projects';
import { sites } from '@/lib/analytics/sites/schema';
import { hitsPart } from '@/lib/analytics/traffic/append';
import { dayAround, gridOf } from '@/lib/analytics/traffic/calendar';
import { changeZone } from '@/lib/analytics/traffic/change-zone';
import { FILTER_OF } from '@/lib/analytics/traffic/contracts';
import { countTraffic, readVisitorBuckets } from '@/lib/analytics/traffic/count-traffic';
import { listCsv, seriesCsv } from '@/lib/analytics/traffic/csv';
import { expireTraffic } from '@/lib/analytics/traffic/expire';
import { forgetTraffic } from '@/lib/analytics/traffic/forget';
import { readList } from '@/lib/analytics/traffic/read/lists';
import { readProperties } from '@/lib/analytics/traffic/read/properties';
import { readReport } from '@/lib/analytics/traffic/read/report';
import { rollUpTraffic } from '@/lib/analytics/traffic/roll-up';
import { decodeBatches, encodeBatch } from '@/lib/analytics/traffic/store/batch';
import { decodeColumn, encodeColumn } from '@/lib/analytics/traffic/store/column';
import { tendTraffic } from '@/lib/analytics/traffic/tend';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { write } from '@/lib/platform/storage/writer';
import { stopClockAt } from '../../support/clock';
import { useDatabase } from '../../support/database';
import { naiveList, naiveTotals, visitsOf } from './naive';

useDatabase();
beforeAll(() => transaction(ensureDefaultProject));

const NOON = Date.parse('2026-06-10T12:00Z');
const UNKNOWN = { visitors: null, visits: null, views: null, bounce: null, time: null };
let added = 0;

async function addSite(timezone, createdAt) {
  const [{ id: projectId }] = await activeProjects();
  const values = { projectId, domain: `site${added++}.test`, timezone, createdAt, source: 'panel' };
  return (await db().insert(sites).values(values).returning())[0];
}

const view = (ts, visitor, more = {}) => ({ ts, visitor, path: '/', event: null, ...more });
const send = (site, hits) => write(hits.flatMap((hit) => hitsPart(site, hit)));
const around = (at) => ({ from: at - DAY, to: at + DAY });

const maybe = (...names) => fc.constantFrom(null, ...names);
const paths = fc.integer({ min: 0, max: 13 }).map((n) => `/Päge/${n}`);
const TRAITS = {
  referrer: maybe('Google', 'blog.acme.test'),
  country: maybe('PL', 'IR'),
  device: maybe('Desktop', 'Mobile'),
  browser: maybe('Firefox', 'Safari'),
  operatingSystem: maybe('Linux', 'iOS'),
  utmSource: maybe('Google', 'letter'),
  utmMedium: maybe('email'),
  utmCampaign: maybe('spring', 'signup'),
};
const step = fc.record({
  ...TRAITS,
  gap: fc.constantFrom(0, 1, 7013, 4 * MINUTE, 15 * MINUTE, 30 * MINUTE - 1, 30 * MINUTE, 3 * HOUR),
  path: paths,
  event: maybe(null, null, null, { name: 'signup', props: { plan: 'pro' } }, { name: 'buy', props: {} }),
  wave: fc.integer({ min: 0, max: 2 }),
});
const moment = fc.oneof(
  fc.integer({ min: 0, max: 4 * DAY }).map((n) => (n * 7919) % (4 * DAY)),
  fc.integer({ min: 0, max: 4 * 96 }).map((quarter) => quarter * 15 * MINUTE),
);
const walk = fc.tuple(
  moment,
  fc.integer({ min: 1, max: 25 }),
  fc.array(step, { minLength: 1, maxLength: 8 }),
);
const FILTERS = [
  { page: '/Päge/1' },
  { event: 'signup' },
  { referrer: 'Google', device: 'Mobile' },
  { referrer: 'Direct' },
  { entryPage: '/Päge/2' },
  { exitPage: '/Päge/0' },
  { page: '/Päge/3', event: 'buy' },
  { utmCampaign: 'signup' },
  { country: 'never seen' },
];

function randomHits(start, timeZone, seed) {
  const date = new Intl.DateTimeFormat('sv', { timeZone });
  return fc.sample(walk, { seed, numRuns: 90 }).flatMap(([offset, person, steps]) => {
    let ts = start + offset;
    return steps.map(({ gap, ...hit }) => {
      ts += gap;
      return { ...hit, ts, visitor: Date.parse(date.format(ts)) * 1000 + person };
    });
  });
}

async function expectExact(site, visits, asked, filters) {
  const { range, totals, previous, series, dimensions } = await readReport(site, asked, filters);
  expect(totals).toEqual(naiveTotals(visits, range, filters));
  const inRange = visits.filter(({ all }) => all[0].ts < range.to && all.at(-1).ts >= range.from);
  const buckets = series.x.map((from, i) =>
    naiveTotals(inRange, range, filters, { from, to: series.x[i + 1] ?? range.to }),
  );
  for (const metric of Object.keys(totals))
    expect(series[metric]).toEqual(buckets.map((each) => each[metric]));
  for (const list of Object.keys(FILTER_OF)) {
    const all = naiveList(inRange, range, filters, list);
    const direct = all.find((row) => row.name === 'Direct');
    const rows = all.filter((row) => row !== direct);
    expect(dimensions[list], list).toEqual({ rows: rows.slice(0, 10), total: rows.length, direct });
  }
  return { range, previous };
}

test.each([
  ['Asia/Tehran', '2026-02-10', 1],
  ['Asia/Kathmandu', '2026-02-10', 2],
  ['Europe/Warsaw', '2026-03-27', 3],
  ['America/Havana', '2026-10-30', 4],
])('every figure equals a naive count in %s from %s', { timeout: 60_000 }, async (zone, date, seed) => {
  const start = Date.parse(date);
  const clock = stopClockAt(start + 6 * DAY);
  const site = await addSite(zone, start - 100 * DAY);
  const all = randomHits(start, zone, seed);
  const moments = fc.sample(moment, { seed, numRuns: 12 }).map((offset) => start + offset);
  const ranges = [HOUR, DAY, 2 * DAY + 1, 30 * DAY].map((span, i) => ({
    from: moments[i],
    to: moments[i] + span,
  }));
  const sent = [];
  let turn = seed;

  async function expectAllExact() {
    const visits = visitsOf(sent);
    for (const range of ranges) {
      for (const filters of [{}, FILTERS[turn++ % FILTERS.length]]) {
        const { previous } = await expectExact(site, visits, range, filters);
        expect(previous).toEqual(
          naiveTotals(visits, { from: 2 * range.from - range.to, to: range.from }, filters),
        );
      }
    }
    const rows = naiveList(visits, ranges[2], {}, 'pages').filter((row) => row.name.includes('/1'));
    const found = await readList(site, ranges[2], {}, 'pages', { search: 'PÄGE/1', limit: 2 });
    expect(found).toEqual({ rows: rows.slice(0, 2), total: rows.length });
  }

  // Each wave is spread over all the days, so most of the later hits arrive late.
  for (const wave of [0, 1, 2]) {
    const hits = all.filter((hit) => hit.wave === wave);
    sent.push(...hits);
    await send(site, hits);
    if (wave !== 1) await expectAllExact();
    await rollUpTraffic();
  }
  await expectAllExact();

  clock.set(start + 92 * DAY + 12 * HOUR);
  await expireTraffic();
  const visits = visitsOf(sent);
  for (const range of ranges) await expectExact(site, visits, range, {});
  const x = Array.from({ length: 12 }, (_, i) => start + 5 * HOUR + i * 7 * HOUR);
  const lane = x.map((from) => naiveTotals(visits, { from, to: from + 7 * HOUR }, {}));
  expect(await readVisitorBuckets([site], x, x.at(-1) + 7 * HOUR)).toEqual({
    visitors: lane.map((bucket) => bucket.visitors),
    views: lane.map((bucket) => bucket.views),
  });
  const filtered = await readReport(site, { from: start, to: start + 4 * DAY }, { event: 'signup' });
  expect(filtered.totals).toEqual(UNKNOWN);
  expect(filtered.dimensions.pages).toEqual({ rows: [], total: 0 });
  expect([filtered.series.views[12], filtered.series.views.at(-1)]).toEqual([null, expect.any(Number)]);
  expect(await countTraffic([site], { from: start + DAY + 12 * HOUR + 1, to: start + 4 * DAY })).toBeNull();
});

test.each([
  ['Asia/Tehran', '2026-02-09T20:30Z', 24],
  ['Europe/Warsaw', '2026-03-28T23:00Z', 23],
  ['Europe/Warsaw', '2026-10-24T22:00Z', 25],
  ['America/Havana', '2026-03-08T05:00Z', 23],
  ['America/Havana', '2026-11-01T04:00Z', 25],
  ['America/Santiago', '2026-04-04T03:00Z', 25],
])('the day of %s that starts at %s has %i hours', (zone, midnight, hours) => {
  const day = { from: Date.parse(midnight), to: Date.parse(midnight) + hours * HOUR };
  expect([dayAround(day.from, zone), dayAround(day.to - 1, zone)]).toEqual([day, day]);
  expect(gridOf(day, zone).x).toEqual(Array.from({ length: hours }, (_, i) => day.from + i * HOUR));
  expect(gridOf({ from: day.from + 1, to: day.from + 30 * DAY }, zone).x.slice(0, 2)).toEqual([
    day.from,
    day.to,
  ]);
});

test('a young site has totals for a year but no period before, and an old one loses what is past keeping', async () => {
  const clock = stopClockAt(NOON);
  const site = await addSite('UTC', NOON - HOUR);
  await send(site, [view(NOON - 6 * MINUTE, 1), view(NOON, 2)]);
  const year = { from: NOON - 365 * DAY, to: NOON + 1 };
  expect(await readReport(site, year, {})).toMatchObject({
    totals: { visitors: 2, bounce: 100 },
    previous: null,
    current: 1,
    firstViewAt: NOON - 6 * MINUTE,
  });
  clock.advance(1100 * DAY);
  await expireTraffic();
  expect((await readReport(site, year, {})).totals).toEqual(UNKNOWN);
  expect(await db().$client`select from traffic_names union all select from traffic_parts`).toHaveLength(0);
});

test('a change of zone keeps every view, once', async () => {
  const clock = stopClockAt(NOON);
  const site = await addSite('UTC', 0);
  await send(site, [view(NOON - 13 * HOUR, 1), view(NOON - MINUTE, 2)]);
  await transaction(async (tx) => {
    await changeZone(tx, site, 'Asia/Tehran');
    await tx.$client`update sites set timezone = 'Asia/Tehran' where id = ${site.id}`;
  });
  site.timezone = 'Asia/Tehran';
  const late = [view(NOON, 2), view(NOON + 11.9 * HOUR, 3), view(NOON + 12.1 * HOUR, 3)];
  clock.advance(DAY);
  await send(site, late);
  await rollUpTraffic();
  const { totals, series } = await readReport(site, { from: NOON - 9 * DAY, to: NOON + DAY }, {});
  expect(totals).toMatchObject({ visitors: 3, visits: 3, views: 5 });
  expect(series.views.slice(-3)).toEqual([0, 3, 2]);
});

test('properties, CSV and odd text are the same before and after the worker rolls up', async () => {
  const clock = stopClockAt(NOON);
  const site = await addSite('Asia/Tehran', 0);
  const signup = (visitor, props) => view(NOON, visitor, { event: { name: '=signup', props } });
  const long = `/\0\ud83d"\\${Array.from({ length: 1900 }, (_, i) => String.fromCodePoint(0x4e00 + i * 7)).join('')}`;
  await send(site, [
    signup(1, { plan: 'pro' }),
    signup(1, { plan: 'pro', seats: '3' }),
    signup(2, { plan: 'free' }),
  ]);
  await send(site, [view(NOON, 3, { path: long }), view(NOON, 4)]);
  for (const waiting of [2, 0]) {
    await tendTraffic();
    expect(await db().$client`select from hit_batches`).toHaveLength(waiting);
    const [plan, seats] = await readProperties(site, around(NOON), { event: '=signup' });
    expect(plan.rows).toEqual([
      { name: 'pro', visitors: 1, views: 2 },
      { name: 'free', visitors: 1, views: 1 },
    ]);
    expect(seats).toMatchObject({ name: 'seats', total: 1 });
    expect((await readReport(site, around(NOON), { page: long })).totals.views).toBe(1);
    expect(await (await listCsv(site, around(NOON), {}, 'events')).text()).toContain("'=signup,2,3,50\r\n");
    expect(await (await seriesCsv(site, around(NOON), {})).text()).toContain(
      '2026-06-10 15:00,2026-06-10T11:30:00.000Z,4,4,2,50,0\r\n',
    );
    clock.advance(5 * MINUTE);
  }
  await transaction((tx) => forgetTraffic(tx, site.id));
  expect(await countTraffic([site], around(NOON))).toEqual({ visitors: 0, views: 0 });
});

test('columns and batches return what was put in', async () => {
  const columns = fc.oneof(
    fc.float64Array(),
    ...[255, 256, 65_536, 2 ** 31 - 1].map((max) => fc.int32Array({ min: 0, max })),
  );
  const sameColumn = (values) => {
    expect(Array.from(decodeColumn(encodeColumn(values)))).toEqual([...values]);
  };
  fc.assert(fc.property(columns, sameColumn), { seed: 1 });
  const hit = fc.record({ ts: fc.nat(), visitor: fc.maxSafeNat(), path: fc.string({ minLength: 1 }) });
  const sameHits = async (sent) => {
    const { hits, names } = await decodeBatches([encodeBatch(sent), encodeBatch(sent.toReversed())]);
    const read = hits.map(({ ts, visitor, fields }) => ({ ts, visitor, path: names[fields[0] - 1] }));
    expect(read).toEqual([...sent, ...sent.toReversed()]);
  };
  await fc.assert(fc.asyncProperty(fc.array(hit, { minLength: 1 }), sameHits), { seed: 1 });
});
