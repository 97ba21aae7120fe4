import { expect, onTestFinished, test } from 'vitest';
import journal from '@/drizzle/meta/_journal.json';
import { migrateDatabase } from '@/cli/database';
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
