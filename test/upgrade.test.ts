import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { expect, test } from 'vitest';
import { migrateDatabase } from '@/cli/database';
import { newestBeats } from '@/lib/checks/runs/beats';
import { checkUptime } from '@/lib/checks/runs/stats';
import { checks } from '@/lib/checks/schema';
import { channels } from '@/lib/notify/schema';
import { inputOf } from '@/lib/notify/stored';
import { setClock } from '@/lib/platform/clock';
import { closeDatabase, db, transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { findSeries } from '@/lib/series/find';
import { runJobs } from './checks/runs/history';
import { ADMIN, useKogut } from './support/kogut';
import { ROOT } from './support/process';

const kogut = useKogut({ worker: false, setUp: false });

const WRITTEN_AT = Date.UTC(2026, 11, 1, 12, 30);
/** They lie in chunks, pieces and a batch, all of version 1. */
const RUNS = Array.from({ length: 300 }, (_, n) => ({
  ts: WRITTEN_AT - (300 - n) * MINUTE + (n % 7),
  status: n % 50 === 7 ? 'down' : 'up',
  latencyMs: 20 + (n % 13) / 4,
}));

async function restoreRelease() {
  const [initial] = readMigrationFiles({ migrationsFolder: join(ROOT, 'drizzle') });
  await transaction(async ({ $client: sql }) => {
    await sql.unsafe('drop schema public cascade; create schema public');
    await sql`delete from drizzle.__drizzle_migrations where created_at > ${initial.folderMillis}`;
    await sql.unsafe(initial.sql.join('\n'));
    await sql.unsafe(readFileSync(join(ROOT, 'test/released/0.1.0.sql'), 'utf8'));
  });
  await closeDatabase();
}

test('a database of 0.1.0 opens whole after every later migration', async () => {
  await restoreRelease();
  expect(await migrateDatabase(process.env.DATABASE_URL)).toBeGreaterThan(0);
  setClock(() => WRITTEN_AT + MINUTE);

  const admin = await kogut.signIn(ADMIN);
  const { incidents } = (await admin.get('/api/v1/incidents')).body;
  expect(incidents).toMatchObject([{ title: 'backup is down', detail: 'disk full', resolvedAt: null }]);
  expect((await admin.get(`/api/v1/incidents/${incidents[0].id}`)).status).toBe(200);
  expect((await db().select().from(channels)).map(inputOf)).toMatchObject([
    { name: 'ops', url: 'http://127.0.0.1:9/hook' },
  ]);

  const home = (await db().select().from(checks)).find(({ name }) => name === 'home');
  async function expectHistory() {
    const beats = await newestBeats(home, 1000);
    expect(beats.toSorted((a, b) => a.ts - b.ts)).toMatchObject(RUNS);
    expect(beats.filter(({ detail }) => detail === 'status 503')).toHaveLength(6);
    expect((await checkUptime(home)).day).toBeCloseTo(98);
    expect((await admin.get(`/api/v1/checks/${home.id}/detail`)).body.check.name).toBe('home');
    const matchers = [{ name: 'check_id', operator: '=', value: home.id }];
    const range = { from: RUNS[0].ts, to: RUNS[1].ts };
    expect(await findSeries([home.projectId], 'checkResultsMs', matchers, range)).toHaveLength(2);
  }
  await expectHistory();
  setClock(() => WRITTEN_AT + 3 * HOUR);
  await runJobs();
  await expectHistory();
});
