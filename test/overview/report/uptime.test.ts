import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordRuns } from '@/lib/checks/runs/record';
import { reportCsv } from '@/lib/overview/report/csv';
import { readMonthPage, readWholeMonth } from '@/lib/overview/report/read-month';
import { readYear } from '@/lib/overview/report/read-year';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { addCheck, addService, moveCheck, runJobs } from '../../checks/runs/history';
import { stopClockAt } from '../../support/clock';
import { useDatabase } from '../../support/database';

useDatabase({ perTest: true });

const monthOf = (ts) => new Date(ts).toISOString().slice(0, 7);

function naive(runs, month) {
  const counted = runs.filter((run) => monthOf(run.ts) === month && !run.excused && run.status !== 'unknown');
  const failedRuns = counted.filter(({ status }) => status === 'down').length;
  const uptime = counted.length === 0 ? null : (100 * (counted.length - failedRuns)) / counted.length;
  return { runs: counted.length, failedRuns, uptime };
}

test('every kept month equals a naive count, long after its raw runs have expired', async () => {
  const clock = stopClockAt('2027-11-30');
  const first = await addService();
  const { projectId } = first;
  const second = await addService(projectId);
  const checks = [await addCheck(first), await addCheck(first), await addCheck(second)];
  const stranger = await addCheck(await addService());
  const drawn = fc.record({
    which: fc.nat(3),
    at: fc.integer({ min: 2, max: 27 * DAY }),
    status: fc.constantFrom('up', 'up', 'degraded', 'down', 'unknown'),
    excused: fc.constantFrom(false, false, false, true),
  });
  const runs = [];
  // Ends in the last minute of a leap year, when the oldest month reaches furthest back.
  for (let month = 10; month < 24; month++) {
    const [from, to] = [Date.UTC(2027, month), Date.UTC(2027, month + 1)];
    clock.set(to - 1);
    if (month === 15) continue;
    const fresh = fc.sample(drawn, { seed: month, numRuns: 12 }).map(({ which, at, ...run }, i) => ({
      ...run,
      check: [...checks, stranger][which],
      ts: from + at + i,
    }));
    for (const ts of [from, to - 1]) fresh.push({ check: checks[0], ts, status: 'down', excused: false });
    runs.push(...fresh);
    await recordRuns(fresh.map((run) => ({ ...run, latencyMs: 20, detail: null })));
    await runJobs();
  }
  await moveCheck(checks[1], second);

  const of = (id) => runs.filter(({ check }) => check.serviceId === id || check.projectId === id);
  const { months } = await readMonthPage([projectId], { limit: 1, offset: 0 });
  expect([months.length, months[0], months.at(-1)]).toEqual([13, '2028-12', '2027-12']);
  for (const [age, month] of months.entries()) {
    const compared = (id) => ({
      ...naive(of(id), month),
      previous: age < 12 ? naive(of(id), months[age + 1]) : null,
    });
    const { overall, services } = await readMonthPage([projectId], { month, limit: 50, offset: 0 });
    expect(overall).toMatchObject(compared(projectId));
    expect(services).toHaveLength(2);
    for (const row of services) expect(row).toMatchObject(compared(row.name));
    const { rows } = await readWholeMonth([projectId], { month });
    expect(rows).toMatchObject(services.map(({ name }) => naive(of(name), month)));
  }
  const year = await readYear([projectId], second.serviceId);
  expect(year.months).toMatchObject(months.slice(0, 12).map((month) => naive(of(second.serviceId), month)));
  expect(year.months.find(({ month }) => month === '2028-04').uptime).toBeNull();

  clock.advance(MINUTE);
  expect(() => readWholeMonth([projectId], { month: '2027-12' })).toThrow('from 2028-01 to 2029-01');
});

test('the CSV never rounds a failure away', async () => {
  const row = { name: 'api', month: '2027-01', meanAcknowledgeMs: null, meanRecoverMs: null, failedRuns: 1 };
  const csv = await reportCsv(
    'api',
    [25_000, 1e9, 0].map((runs) => ({ ...row, runs })),
  ).text();
  const uptimes = csv
    .trim()
    .split('\r\n')
    .map((line) => line.split(',')[2]);
  expect(uptimes).toEqual(['uptime_percent', '99.996', '99.9999', '']);
});
