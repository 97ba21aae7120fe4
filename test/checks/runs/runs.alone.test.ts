import { beforeEach, expect, test, vi } from 'vitest';
import { newestBeats } from '@/lib/checks/runs/beats';
import { failuresBefore } from '@/lib/checks/runs/failures';
import { recordRuns } from '@/lib/checks/runs/record';
import { checkSeries, checkUptime, projectStats, serviceStats } from '@/lib/checks/runs/stats';
import { now, setClock } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { retentionSchema, retentionSetting } from '@/lib/platform/server-settings';
import { write } from '@/lib/platform/storage/writer';
import { useDatabase } from '../../support/database';
import { addCheck, addService, deleteCheck, moveCheck, runJobs } from './history';

vi.mock('@/lib/platform/storage/writer', { spy: true });
useDatabase({ perTest: true });

const START = Date.UTC(2027, 0, 10, 12, 17, 30);
let service;
let check;

const run = (age, rest = {}) => ({
  check,
  ts: START - age,
  status: 'up',
  latencyMs: 12.345,
  detail: null,
  ...rest,
});
const last = (length) => ({ from: now() - length, to: now() });
const countRuns = async (length = DAY) =>
  (await projectStats([check.projectId], last(length), 48)).total.runs;

async function workAfter(wait) {
  setClock(() => START + wait);
  await runJobs();
}

beforeEach(async () => {
  setClock(() => START);
  service = await addService();
  check = await addCheck(service);
});

test('beats show each kind of run as it was, fresh, compacted and weeks later', async () => {
  const runs = [
    run(6000),
    run(5000, { detail: 'passed on the second try' }),
    run(4000, { status: 'degraded', latencyMs: 950, detail: 'slow' }),
    run(3000, { status: 'down', latencyMs: null, detail: 'refused' }),
    run(2000, { status: 'unknown', latencyMs: null }),
    run(1000, { status: 'down', latencyMs: 0, detail: '503', excused: true }),
  ];
  await recordRuns(runs.toReversed());
  const beats = runs.map(({ ts, status, latencyMs, detail, excused }) => ({
    ts,
    status,
    latencyMs,
    detail,
    excused,
  }));
  expect(await newestBeats(check, 90)).toEqual(beats);
  expect(await checkUptime(check)).toEqual({ day: 75, month: 75, year: 75, dayAverageMs: 324.897 });
  for (const wait of [MINUTE, 3 * HOUR, 25 * DAY]) {
    await workAfter(wait);
    expect(await newestBeats(check, 90)).toEqual(beats);
  }
});

test('the newest beats span as many chunks as they need', async () => {
  const runs = Array.from({ length: 200 }, (_, i) => run((200 - i) * 20 * MINUTE));
  await recordRuns(runs.slice(0, -2));
  await runJobs();
  await recordRuns(runs.slice(-2));
  expect((await newestBeats(check, 90)).map((beat) => beat.ts)).toEqual(runs.slice(-90).map(({ ts }) => ts));
});

test('a retry after a lost answer counts once, alone or with newer runs', async () => {
  const actual = await vi.importActual('@/lib/platform/storage/writer');
  vi.mocked(write).mockImplementationOnce(async (...request) => {
    await actual.write(...request);
    throw actual.databaseLost();
  });
  const lost = [run(3000), run(2000, { status: 'down', detail: 'refused' })];
  await expect(recordRuns(lost)).rejects.toMatchObject({ status: 503 });
  expect(await countRuns()).toBe(2);
  await recordRuns([...lost, run(1000)]);
  await recordRuns(structuredClone(lost));
  expect(await countRuns()).toBe(3);
  expect(await failuresBefore(check, undefined, 10)).toHaveLength(1);
});

test('odd runs do not cost the others', async () => {
  await recordRuns([
    run(3000, { status: 'down', detail: 'nul \0 "quoted" \\ \ud800' }),
    run(2000.5, { latencyMs: NaN, value: Infinity }),
    run(-DAY),
  ]);
  expect(await newestBeats(check, 90)).toMatchObject([
    { detail: 'nul \uFFFD "quoted" \\ \uFFFD' },
    { ts: START - 2001, latencyMs: null },
  ]);
});

test('a gap is no data, and the day is exactly 24 hours', async () => {
  expect(await checkUptime(check)).toEqual({ day: null, month: null, year: null, dayAverageMs: null });
  await recordRuns([run(DAY + SECOND, { status: 'down' }), run(DAY - SECOND), run(40 * DAY), run(50 * DAY)]);
  await runJobs();
  expect(await checkUptime(check)).toMatchObject({ day: 100, month: 50, year: 75 });
  const chart = await checkSeries(check, last(HOUR), 150);
  expect(new Set([...chart.up, ...chart.down])).toEqual(new Set([0]));
  expect(new Set(chart.p95)).toEqual(new Set([null]));
  expect(chart).toMatchObject({ value: [], total: { runs: 0, uptime: null } });
});

test('failures come newest first, by page, for as long as retention says', async () => {
  await recordRuns([
    run(1000, { status: 'down', detail: 'newest' }),
    run(2000, { detail: 'healthy' }),
    run(3000, { status: 'degraded', detail: 'middle' }),
    run(29 * DAY, { status: 'down', detail: 'oldest' }),
  ]);
  const details = async (...page) => (await failuresBefore(check, ...page)).map((failure) => failure.detail);
  expect(await details(undefined, 2)).toEqual(['newest', 'middle']);
  expect(await details(START - 3000, 2)).toEqual(['oldest']);
  await workAfter(2 * DAY);
  expect(await details(undefined, 10)).toEqual(['newest', 'middle']);
});

test('rollups answer for 400 days, late runs included, after raw runs have expired', async () => {
  await retentionSetting.write(db(), retentionSchema.parse({ checkResultsMs: DAY }));
  await recordRuns([run(1000, { value: 2 }), run(2000, { value: 4, status: 'down', detail: 'refused' })]);
  await workAfter(3 * HOUR);
  await workAfter(5 * DAY);
  expect(await newestBeats(check, 90)).toEqual([]);
  expect(await db().$client`select from run_details`).toHaveLength(0);
  await retentionSetting.write(db(), retentionSchema.parse({}));
  const thatHour = { from: START - HOUR, to: START };
  expect((await checkSeries(check, thatHour, 150)).value).toEqual([null, null, 3]);

  await workAfter(399 * DAY);
  await recordRuns([run(3000, { value: 9 })]);
  await runJobs();
  expect(await checkSeries(check, thatHour, 150)).toMatchObject({
    up: [2],
    down: [1],
    value: [5],
    stepMs: DAY,
  });
});

test('history follows a moved check, and nothing of a deleted one stays', async () => {
  const [neighbour, other] = [await addCheck(service), await addService()];
  await recordRuns([
    run(2 * DAY),
    run(HOUR, { status: 'down', detail: 'refused' }),
    run(HOUR, { check: neighbour }),
  ]);
  await runJobs();
  const byService = async () =>
    Array.from(
      (await serviceStats([service.serviceId, other.serviceId], last(7 * DAY), 48)).values(),
      (stats) => stats.total.runs,
    );
  await moveCheck(check, other);
  expect(await byService()).toEqual([1, 2]);
  await recordRuns([run(0)]);
  expect(await newestBeats(check, 90)).toHaveLength(3);

  await deleteCheck(check);
  await deleteCheck(neighbour);
  expect(await byService()).toEqual([0, 0]);
  await workAfter(3 * HOUR);
  const tables = [
    'series',
    'series_batches',
    'series_pieces',
    'check_chunks',
    'run_details',
    'dirty_marks',
    'tallied_checks',
    'runs_by_minute',
    'runs_by_half_hour',
    'runs_by_four_hours',
    'runs_by_day',
    'runs_by_week',
  ];
  for (const table of tables)
    expect([table, (await db().$client.unsafe(`select from ${table}`)).length]).toEqual([table, 0]);
});

test("a job's duration is its own, and no response time of its service or project", async () => {
  const backup = await addCheck(service);
  await recordRuns([run(MINUTE), run(MINUTE, { check: backup, latencyMs: 12 * MINUTE, isJob: true })]);
  for (const wait of [0, 2 * HOUR]) {
    await workAfter(wait);
    const ofService = (await serviceStats([service.serviceId], last(DAY), 48)).get(service.serviceId);
    expect(ofService.total).toMatchObject({ runs: 2, p95: 12.345, averageMs: 12.345 });
    expect((await projectStats([service.projectId], last(DAY), 48)).total.p95).toBe(12.345);
    expect((await checkSeries(backup, last(7 * DAY), 48)).total.p95).toBe(12 * MINUTE);
    expect((await checkUptime(backup)).dayAverageMs).toBe(12 * MINUTE);
  }
});
