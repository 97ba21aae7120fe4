import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordRuns } from '@/lib/checks/runs/record';
import { checkSeries, checkStats, projectStats, serviceStats } from '@/lib/checks/runs/stats';
import { setClock } from '@/lib/platform/clock';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { NAMED_RANGES } from '@/lib/platform/range';
import { useDatabase } from '../../support/database';
import { addCheck, addService, deleteCheck, moveCheck, runJobs } from './history';

useDatabase();

/** The documented precision of a range's ends, by their age. */
function precisionAt(time, now) {
  const kept = [
    [MINUTE, 3 * HOUR],
    [30 * MINUTE, 32 * DAY],
    [4 * HOUR, 100 * DAY],
    [DAY, 400 * DAY],
    [7 * DAY, Infinity],
  ];
  return kept.find(([, age], i) => age === Infinity || time >= now - age - ((now - age) % kept[i + 1][0]))[0];
}

function widen({ from, to }, now) {
  const last = to === now ? to : to - 1;
  return {
    from: from - (from % precisionAt(from, now)),
    to: last - (last % precisionAt(last, now)) + precisionAt(last, now),
  };
}

const latenciesOf = (runs) =>
  runs
    .filter((run) => run.status !== 'down' && run.latencyMs !== null)
    .map((run) => run.latencyMs)
    .sort((a, b) => a - b);

function isPercentile(found, runs, percent) {
  const sorted = latenciesOf(runs);
  const exact = sorted[Math.ceil((percent * sorted.length) / 100) - 1];
  return exact === undefined ? found === null : Math.abs(found - exact) <= 0.02 * exact + 0.001;
}

function expectNaiveCount(stats, allRuns, { from, to }) {
  const runs = allRuns.filter(
    (run) => run.ts >= from && run.ts < to && !run.excused && run.status !== 'unknown',
  );
  expect(stats.x[0]).toBe(from - (from % stats.stepMs));
  expect(stats.x.at(-1)).toBe(to - 1 - ((to - 1) % stats.stepMs));
  const buckets = stats.x.map((x) => runs.filter((run) => run.ts >= x && run.ts < x + stats.stepMs));
  for (const status of ['up', 'degraded', 'down']) {
    expect(stats[status]).toEqual(buckets.map((own) => own.filter((run) => run.status === status).length));
  }
  expect(
    buckets.filter((own, i) => !isPercentile(stats.p50[i], own, 50) || !isPercentile(stats.p95[i], own, 95)),
  ).toEqual([]);
  const latencies = latenciesOf(runs);
  expect(isPercentile(stats.total.p95, runs, 95)).toBe(true);
  expect(stats.total).toMatchObject({
    runs: runs.length,
    uptime: runs.length
      ? expect.closeTo((100 * runs.filter((run) => run.status !== 'down').length) / runs.length)
      : null,
    averageMs: latencies.length ? expect.closeTo(latencies.reduce((a, b) => a + b) / latencies.length) : null,
  });
}

const span = (...limits) =>
  fc
    .tuple(fc.constantFrom(...limits), fc.noBias(fc.nat(9999)))
    .map(([limit, part]) => Math.floor((limit * part) / 9999));

const run = fc.record({
  check: fc.nat(4),
  age: span(MINUTE, HOUR, 5 * HOUR, 2 * DAY, 40 * DAY, 120 * DAY),
  status: fc.constantFrom('up', 'up', 'up', 'degraded', 'down', 'unknown'),
  latencyMs: fc.option(span(50_000, 30_000_000).map((micros) => micros / 1000)),
  excused: fc.nat(7).map((eighth) => eighth === 3),
});

const step = fc.record({
  runs: fc.array(run, { minLength: 30, maxLength: 60 }),
  wait: span(90 * SECOND, HOUR, 6 * HOUR, 2 * DAY, 20 * DAY),
  work: fc.constantFrom('before', 'before', 'after', 'racing', 'none'),
  move: fc.record({ check: fc.nat(4), service: fc.nat(2) }),
  remove: fc.nat(30),
  range: fc.oneof(
    fc.constantFrom(...Object.values(NAMED_RANGES)).map((length) => ({ length, age: 0 })),
    fc.record({
      length: span(4 * HOUR, 3 * DAY, 200 * DAY).map((ms) => ms + 1),
      age: span(4 * HOUR, 50 * DAY),
    }),
  ),
  buckets: fc.constantFrom(48, 150),
});

test('figures equal a naive count, however runs arrive, are rolled up, move and expire', async () => {
  let now = Date.UTC(2027, 0, 10, 11, 58, 3);
  setClock(() => now);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
      const first = await addService();
      const services = [first, await addService(first.projectId), await addService()];
      const checks = [];
      for (const service of [0, 0, 0, 1, 2]) checks.push(await addCheck(services[service]));
      const deleted = new Set();
      const history = new Map();
      const runsOf = (belongs) =>
        [...history.values()].filter(({ check }) => !deleted.has(check) && belongs(check));

      for (const { runs, wait, work, move, remove, range: shape, buckets } of steps) {
        const fresh = [];
        for (const { check, age, ...result } of runs) {
          const added = { ...result, check: checks[check], ts: now - age, detail: null };
          if (history.has(`${check} ${added.ts}`)) continue;
          history.set(`${check} ${added.ts}`, added);
          fresh.push(added);
        }
        await recordRuns(fresh);
        now += wait;
        if (work === 'before') await runJobs();
        await moveCheck(checks[move.check], services[move.service]);
        if (checks[remove]) await deleteCheck(checks[remove]).then(() => deleted.add(checks[remove]));
        if (work === 'after') await runJobs();
        const racing = work === 'racing' && Promise.all([runJobs(), runJobs()]);

        const range = { from: now - shape.age - shape.length, to: now - shape.age };
        const widened = widen(range, now);
        const living = checks.filter((check) => !deleted.has(check));
        for (const [id, stats] of await checkStats(living, range, buckets)) {
          expectNaiveCount(
            stats,
            runsOf((check) => check.id === id),
            widened,
          );
        }
        const serviceIds = services.map((service) => service.serviceId);
        for (const [id, stats] of await serviceStats(serviceIds, range, buckets)) {
          expectNaiveCount(
            stats,
            runsOf((check) => check.serviceId === id),
            widened,
          );
        }
        for (const ids of [[first.projectId], [first.projectId, services[2].projectId]]) {
          const inProjects = runsOf((check) => ids.includes(check.projectId));
          expectNaiveCount(await projectStats(ids, range, buckets), inProjects, widened);
        }
        for (const check of living.slice(0, 2)) {
          const chart = await checkSeries(check, { from: now - DAY, to: now }, 150);
          expect(chart.stepMs).toBe(10 * MINUTE);
          expectNaiveCount(
            chart,
            runsOf((other) => other === check),
            { from: now - DAY, to: now + 1 },
          );
        }
        await racing;
      }
    }),
    { seed: 3, numRuns: 4, endOnFailure: true },
  );
});
