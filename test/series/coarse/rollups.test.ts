import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { recordRuns } from '@/lib/checks/runs/record';
import { setClock } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { retentionSchema, retentionSetting } from '@/lib/platform/server-settings';
import { floorTo } from '@/lib/platform/storage/align';
import { write } from '@/lib/platform/storage/writer';
import { queryInstant, queryRange } from '@/lib/promql/query';
import { samplesPart } from '@/lib/series/append';
import { readBuckets } from '@/lib/series/coarse/grid';
import { compactSeries } from '@/lib/series/compact';
import { deleteOwnedSeries } from '@/lib/series/owned';
import { readSeries } from '@/lib/series/read';
import { resolveSeries } from '@/lib/series/resolve';
import { addCheck, addService, moveCheck } from '../../checks/runs/history';
import { useDatabase } from '../../support/database';
import { samplesFrom, STALE_MARKER, toBits } from '../samples';

useDatabase({ perTest: true });

const SHELF = 'metricsMs';
// A daily row ends two days later.
const START = floorTo(Date.UTC(2027, 0, 10), 32 * DAY) - 2 * DAY;
let time;

beforeEach(() => {
  time = START;
  setClock(() => time);
});

const keepRaw = (days) =>
  retentionSetting.write(db(), { ...retentionSchema.parse({}), metricsMs: days * DAY });
const every = (from, to, stepMs) =>
  Array.from({ length: Math.ceil((to - from) / stepMs) }, (_, i) => from + i * stepMs);
const near = (value) => (value === null ? null : expect.closeTo(value, 7));

async function seriesNamed(name, labels = {}) {
  const [id] = await resolveSeries('p', SHELF, [name + JSON.stringify(labels)], () => ({
    labels: { __name__: name, ...labels },
    owner: name,
  }));
  return id;
}

function append(id, pairs) {
  const bits = pairs.map(([at, value]) => [at, value === 'stale' ? STALE_MARKER : toBits(value)]);
  return write([samplesPart(SHELF, Array(pairs.length).fill(id), samplesFrom(bits))]);
}

async function compactAt(at) {
  time = at;
  await compactSeries();
}

function naiveCells(model, x, to) {
  const cells = x.map((from, i) =>
    [...model]
      .filter(([at, value]) => at > from && at <= (x[i + 1] ?? to) && Number.isFinite(value))
      .map(([, value]) => value),
  );
  const each = (reduce) => cells.map((values) => (values.length > 0 ? reduce(values) : null));
  return {
    mean: each((values) => values.reduce((a, b) => a + b) / values.length).map(near),
    min: each((values) => Math.min(...values)),
    max: each((values) => Math.max(...values)),
  };
}

async function chart(query, steps) {
  const { value, warnings } = await queryRange(['p'], query, steps);
  const series = value.series.map(({ labels, times, values }) => ({
    labels,
    times: [...times],
    values: [...values],
  }));
  return { series, warnings };
}

test('cells equal naive sums through late, rewritten, stale and NaN samples, while raw data expires', async () => {
  await keepRaw(1);
  const value = fc.oneof(
    { weight: 6, arbitrary: fc.integer({ min: -9999, max: 9999 }).map((n) => n / 100) },
    { weight: 1, arbitrary: fc.constantFrom('stale', NaN, Math.PI) },
  );
  const sample = fc.record({ age: fc.nat(46), nudge: fc.constantFrom(0, 0, 1, -1), value });
  const step = fc.record({
    samples: fc.array(sample, { minLength: 3, maxLength: 12 }),
    wait: fc.nat(50),
    compact: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), async (steps) => {
      const from = floorTo(time, DAY) - DAY;
      const id = await seriesNamed(`gauge_${time}`);
      const model = new Map([[time, 1]]);
      await append(id, [...model]);
      await compactAt(time + 3 * DAY);
      for (const { samples, wait, compact } of steps) {
        const pairs = samples.map(({ age, nudge, value }) => [time - (age + 1) * 30 * MINUTE + nudge, value]);
        await append(id, pairs);
        for (const [at, value] of pairs) model.set(at, value);
        if (compact) await compactAt(time + wait * 30 * MINUTE);
        for (const stepMs of [HOUR, DAY]) {
          const x = every(from, time, stepMs);
          expect((await readBuckets(SHELF, [id], x, time)).get(id)).toEqual(naiveCells(model, x, time));
        }
      }
    }),
    { seed: 6, numRuns: 3, endOnFailure: true },
  );
});

test('on whole buckets, rollups give what raw samples gave', async () => {
  const end = START + 4 * DAY;
  time = end + 10 * MINUTE;
  const growths = fc.sample(fc.nat(200), { seed: 1, numRuns: 2000 });
  for (const [pod, from, to] of [
    ['steady', START, time],
    ['gone', START + 100 * MINUTE, START + 50 * HOUR - 2 * MINUTE],
  ]) {
    let total = 0;
    const pairs = every(from, to, 4 * MINUTE).map((at, i) => {
      total = growths[i] < 6 ? growths[i] : total + growths[i] / 10;
      return [at - (i % 2) * growths[i], total];
    });
    await append(
      await seriesNamed('jobs_total', { pod }),
      pod === 'gone' ? [...pairs, [to, 'stale']] : pairs,
    );
  }
  await compactSeries();

  const overTime = ['avg', 'min', 'max', 'sum', 'count', 'last', 'present'].map(
    (name) => `${name}_over_time`,
  );
  const cases = [2 * HOUR, DAY].flatMap((stepMs) =>
    [
      ...['rate', 'increase', 'delta', ...overTime].map((name) => `${name}(jobs_total[${stepMs}ms])`),
      'jobs_total',
      'absent_over_time(jobs_total{pod="gone"}[1d])',
      'sum(rate(jobs_total[2d] offset 1d))',
      'max_over_time(rate(jobs_total[1h])[1d:1h])',
    ].map((query) => [query, { start: START, end, stepMs }]),
  );
  const before = [];
  for (const [query, steps] of cases) before.push(await chart(query, steps));

  await keepRaw(1);
  await compactSeries();
  const steady = await seriesNamed('jobs_total', { pod: 'steady' });
  expect(await readSeries(SHELF, [steady], { from: 0, to: end - DAY })).toEqual(new Map());
  for (const [i, [query, steps]] of cases.entries()) {
    expect(before[i].series, query).not.toEqual([]);
    const series = before[i].series.map((one) => ({ ...one, values: one.values.map(near) }));
    expect(await chart(query, steps), query).toEqual({ series, warnings: [] });
  }
});

test('other windows are widened with a warning, and stay level over resets, the seam and the present', async () => {
  time = START + 3 * DAY + 5 * HOUR + 17 * MINUTE;
  const pairs = every(START, time + 1, MINUTE).map((at, i) => [at, ((i % 700) + 1) * 60]);
  const id = await seriesNamed('seconds_total');
  await append(id, pairs.slice(0, -20));
  await compactSeries();
  await append(id, pairs.slice(-20));
  const steps = { start: time - 300 * 14 * MINUTE, end: time, stepMs: 14 * MINUTE };
  const year = { start: time - 365 * DAY, end: time, stepMs: DAY };
  expect((await chart('rate(seconds_total[5m])', year)).warnings).toEqual([]);

  await keepRaw(1);
  await compactSeries();
  const { series, warnings } = await chart('increase(seconds_total[5m])', steps);
  expect(series[0].values).toEqual(Array(301).fill(near(300)));
  expect(warnings).toEqual([expect.stringMatching(/hourly rollups.*increase/)]);
  const newest = await chart('seconds_total', year);
  expect(newest.series[0].values.at(-1)).toBe(pairs.at(-1)[1]);
  expect(newest.warnings).toEqual([expect.stringContaining('daily rollups')]);

  const keptFrom = new Date(START + 2 * DAY).toISOString();
  for (const [query, name] of [
    ['changes(seconds_total[3d])', 'changes'],
    ['timestamp(seconds_total offset 2d)', 'timestamp'],
  ])
    await expect(queryInstant(['p'], query, time)).rejects.toThrow(new RegExp(`${name}.*${keptFrom}`));
  expect((await queryInstant(['p'], 'resets(seconds_total[1d])', time)).value.samples[0].value).toBe(2);
});

test('chunks from before rollups get theirs before they expire, and days outlive hours', async () => {
  const id = await seriesNamed('load');
  const model = new Map(every(START + 1, START + 2 * DAY, 50 * MINUTE).map((at, i) => [at, i % 17]));
  time = START + 3 * DAY;
  await append(id, [...model]);
  await compactSeries();
  await db().$client`truncate series_by_hour, series_by_day`;
  await db().$client`delete from settings where key like 'series-marked-%'`;

  time += 40 * DAY;
  await Promise.all([compactSeries(), compactSeries()]);
  await compactAt(START + 400 * DAY);
  expect(await db().$client`select from series_by_hour`).toHaveLength(0);
  const x = every(START, time, DAY);
  expect((await readBuckets(SHELF, [id], x, time)).get(id)).toEqual(naiveCells(model, x, time));
  expect((await queryInstant(['p'], 'count_over_time(load[400d])', time)).value.samples[0].value).toBe(
    model.size,
  );

  await transaction((tx) => deleteOwnedSeries(tx, SHELF, ['load']));
  expect(await db().$client`select from series_by_day`).toHaveLength(0);
});

test('a late sample keeps the rest of its day when raw data outlives the hourly rollups', async () => {
  await keepRaw(300);
  const id = await seriesNamed('load');
  time = START + DAY;
  await append(id, [[START + HOUR, 1]]);
  await compactSeries();
  await compactAt(START + 200 * DAY);
  await append(id, [[START + 9 * HOUR, 5]]);
  await compactSeries();
  await compactAt(START + 390 * DAY);
  expect((await readBuckets(SHELF, [id], [START], time)).get(id)).toEqual({ mean: [3], min: [1], max: [5] });
});

test('short cells come from raw samples', async () => {
  const id = await seriesNamed('load');
  const values = [1, 2, NaN, 4, 'stale', 'stale', 'stale', 8];
  const model = new Map(values.map((value, i) => [START - i * 20_000, value]));
  await append(id, [...model]);
  const x = every(START - 4 * MINUTE, START, MINUTE);
  expect((await readBuckets(SHELF, [id], x, START)).get(id)).toEqual(naiveCells(model, x, START));
});

test('the runs of a check outlive their retention, across projects and until it is paused', async () => {
  const [home, away] = [await addService(), await addService()];
  const check = await addCheck(home);
  await db().$client`update checks set kind = 'heartbeat'`;
  for (const [service, status] of [
    [home, 'up'],
    [away, 'down'],
    [home, 'up'],
    [home, 'up'],
  ]) {
    await moveCheck(check, service);
    time += DAY;
    await recordRuns([{ check, ts: time - MINUTE, status, latencyMs: 5, detail: null }]);
  }
  await compactAt(time + 40 * DAY);
  await db().$client`update checks set status = 'paused', status_since = ${START + 6 * DAY}`;

  const uptime = await queryInstant([home.projectId], 'avg_over_time(kogut_check_up[90d])', time);
  expect(uptime.value.samples.map(({ value }) => value)).toEqual([0.75]);
  const stateAt = async (at) =>
    (await queryInstant([home.projectId], 'kogut_check_up', at)).value.samples.map(({ value }) => value);
  expect([await stateAt(START + 5 * DAY), await stateAt(time)]).toEqual([[1], []]);
  const steps = { start: START + 2 * DAY + HOUR, end: START + 9 * DAY, stepMs: DAY };
  const { value } = await queryRange([home.projectId], 'kogut_check_up', steps);
  expect(value.series.map(({ values }) => [...values])).toEqual([[0, 1, 1, 1]]);

  await db().$client`update checks set status = 'up'`;
  expect([await stateAt(START), await stateAt(time)]).toEqual([[], [1]]);
});
