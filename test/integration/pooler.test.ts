import { expect, onTestFinished, test } from 'vitest';
import journal from '@/drizzle/meta/_journal.json';
import { migrateDatabase } from '@/cli/database';
import { connect } from '@/lib/platform/database/client';
import { commandForTest, databaseForTest, kogutForTest } from '../cli/support';
import { startPgBouncer } from '../support/pgbouncer';
import { setUpAccount } from '../support/session';
import { spawnNext } from '../support/web';

test('migrations at once through a pooler are safe, and kogut runs on it with no direct URL', async () => {
  const { url, env } = await databaseForTest({ migrated: false });
  const pooler = await startPgBouncer(url);
  onTestFinished(pooler.stop);
  const applied = await Promise.all(Array.from({ length: 6 }, () => migrateDatabase(pooler.url)));
  expect(applied.filter(Boolean)).toEqual([journal.entries.length]);

  const session = await setUpAccount(await kogutForTest({ env: { ...env, DATABASE_URL: pooler.url } }));
  expect((await session.get('/')).status).toBe(200);
});

test('many more queries at once than connections all get their answers through a pooler', async () => {
  const pooler = await startPgBouncer((await databaseForTest()).url);
  const sql = connect(pooler.url, { max: 4 });
  onTestFinished(() => sql.end({ timeout: 0 }).then(pooler.stop));
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const ask = (n) => (n % 3 ? sql`select ${n}::int as n` : sql.unsafe(`select ${n} as n`));
  expect((await Promise.all(numbers.map(ask))).map(([{ n }]) => n)).toEqual(numbers);
});

test('plain next start refuses a secret that does not match', async () => {
  const { env } = await databaseForTest();
  await commandForTest(['migrate'], { env }).ended;
  const next = spawnNext({ ...env, KOGUT_SECRET: 'another' });
  onTestFinished(() => next.stop('SIGKILL'));
  expect(await next.ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('KOGUT_SECRET does not match'),
  });
});
