import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SHARDS } from '@/lib/checks/engine/shards';
import { commandForTest, databaseForTest, folderForTest } from '../cli/support';
import { startServer } from '../support/servers';

const EVERY_MS = 2000;
const TAKEOVER_MS = 15_000;
const PATIENT = { timeout: 40_000, interval: 100 };
const PATHS = Array.from({ length: 30 }, (_, i) => `/${i}`);

test("three worker processes run each check once an interval, and take over a killed one's share", async () => {
  const arrivals = new Map(PATHS.map((path) => [path, []]));
  const target = await startServer((request, response) => {
    arrivals.get(request.url).push(performance.now());
    response.end();
  });
  onTestFinished(target.stop);
  const cwd = folderForTest();
  const checks = PATHS.map(
    (path, i) =>
      `[[service.check]]\nname = "c${i}"\nkind = "http"\ntarget = "${target.url}${path}"\nevery = "${EVERY_MS}ms"`,
  );
  writeFileSync(join(cwd, 'kogut.toml'), ['[[service]]\nname = "api"', ...checks].join('\n'));
  const { sql, env } = await databaseForTest();
  const workers = [0, 1, 2].map(() => commandForTest(['worker'], { env, cwd }));

  const shares = async () =>
    (await sql`select cardinality(shards) as count from check_leases`).map(({ count }) => count);
  const runsSince = (time) => PATHS.map((path) => arrivals.get(path).filter((arrival) => arrival > time));
  const fewestSince = (time) => () => Math.min(...runsSince(time).map((runs) => runs.length));

  /** A check that two workers ran would have twice as many runs as intervals have passed. */
  async function expectOnceAnInterval() {
    const from = performance.now();
    await expect.poll(fewestSince(from), PATIENT).toBeGreaterThanOrEqual(3);
    const intervals = Math.ceil((performance.now() - from) / EVERY_MS);
    expect(Math.max(...runsSince(from).map((runs) => runs.length))).toBeLessThanOrEqual(intervals + 1);
    expect(runsSince(from).flat().length).toBeLessThanOrEqual(PATHS.length * (intervals + 0.25));
  }

  await expect.poll(shares, PATIENT).toEqual([SHARDS / 3, SHARDS / 3, SHARDS / 3]);
  await expect.poll(fewestSince(0), PATIENT).toBeGreaterThan(0);
  await expectOnceAnInterval();

  await workers[1].stop('SIGKILL');
  const killedAt = performance.now();
  await expect.poll(shares, { ...PATIENT, timeout: TAKEOVER_MS }).toEqual([SHARDS / 2, SHARDS / 2]);
  await expectOnceAnInterval();
  const firstRuns = runsSince(killedAt + 500).map(([first]) => first - killedAt);
  expect(Math.max(...firstRuns)).toBeLessThan(TAKEOVER_MS + EVERY_MS);
  expect(await sql`select from alerts`).toHaveLength(0);
}, 90_000);
