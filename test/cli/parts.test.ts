import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import journal from '@/drizzle/meta/_journal.json';
import { migrateDatabase } from '@/cli/database';
import { VERSION } from '@/lib/platform/version';
import { commandForTest, databaseForTest, folderForTest, healthOf, refusalOf } from './support';

test('prints its version and its commands', async () => {
  expect((await commandForTest(['--version']).ended).stdout).toBe(`${VERSION}\n`);
  expect((await commandForTest(['--help']).ended).stdout).toMatch(
    /start.*web.*worker.*migrate.*reset-password/s,
  );
});

test('of many migrations at once, one does the work and all succeed', async () => {
  const { url, sql } = await databaseForTest({ migrated: false });
  const applied = await Promise.all(Array.from({ length: 6 }, () => migrateDatabase(url)));
  expect(applied.filter(Boolean)).toEqual([journal.entries.length]);
  expect(await sql`select name from projects`).toEqual([{ name: 'default' }]);
});

test('migrate needs no secret, and the first secret used is the only one accepted', async () => {
  const { url, env } = await databaseForTest({ migrated: false });
  const migrate = (env) => commandForTest(['migrate'], { env }).ended;
  expect(await migrate({ DATABASE_URL: url })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\([1-9]/),
  });
  expect(await migrate(env)).toMatchObject({ code: 0, stdout: expect.stringContaining('(0 migrations') });
  expect(await refusalOf(['worker'], { env: { ...env, KOGUT_SECRET: 'another' } })).toMatch(/does not match/);
});

test('web and worker migrate an empty database, find each other and stop cleanly', async () => {
  const { env } = await databaseForTest({ migrated: false });
  const web = commandForTest(['web', '--port=0'], { env });
  const [, url] = await web.waitFor(/listening on (\S+)\n/);
  expect(await healthOf({ url })).toBe(503);

  const worker = commandForTest(['worker'], { env: { ...env, KOGUT_SETUP_TOKEN: 'chosen' } });
  expect((await worker.waitFor(/first account: (\S+)\n/))[1]).toBe(`${url}/setup?token=chosen`);
  expect(await healthOf({ url })).toBe(200);
  for (const part of [web, worker]) expect(await part.stop('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
});

test('reads .env as an editor on Windows saves it, and the environment wins', async () => {
  const { url } = await databaseForTest();
  const cwd = folderForTest();
  const lines = [
    `\uFEFFDATABASE_URL="${url}"`,
    '# made once',
    'export KOGUT_SECRET = se$cret',
    'KOGUT_PUBLIC_URL=https://kogut.acme.test',
    'KOGUT_SETUP_TOKEN=from-file',
    'PORT=',
  ];
  writeFileSync(join(cwd, '.env'), lines.join('\r\n'));
  const worker = commandForTest(['worker'], { cwd, env: { KOGUT_SETUP_TOKEN: 'from-shell' } });
  expect((await worker.waitFor(/first account: (\S+)\n/))[1]).toBe(
    'https://kogut.acme.test/setup?token=from-shell',
  );
});
