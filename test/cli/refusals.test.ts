import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { probePort } from '@/cli/listen';
import { ROOT } from '../support/process';
import { startServer } from '../support/servers';
import { databaseForTest, folderForTest, refusalOf, SECRET } from './support';

const COMMANDS = ['start', 'web', 'worker', 'migrate'];

test.each(['dist/kogut.js', 'scripts/run.js'])('%s refuses an old Node', async (entry) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.9.0' })`;
  const command = [process.execPath, '--import', pretend, join(ROOT, entry)];
  expect(await refusalOf(['start'], { command })).toBe(
    'kogut: Node.js 20.19.0 or newer is needed, and this is 20.9.0',
  );
});

test.each(['start', 'web'])('%s refuses a taken port', async (command) => {
  const { port, stop } = await startServer();
  onTestFinished(stop);
  const { env } = await databaseForTest();
  expect(await refusalOf([command], { env: { ...env, PORT: port } })).toContain(
    `port ${port} is already in use`,
  );
});

test.each(COMMANDS)('%s names an unreachable database, without its password', async (command) => {
  const port = await probePort({ host: '127.0.0.1', port: 0 });
  const env = { DATABASE_URL: `postgres://kogut:hunter2@127.0.0.1:${port}/kogut`, KOGUT_SECRET: SECRET };
  expect(await refusalOf([command, '--port=0'], { env })).toBe(
    `kogut: cannot connect to the database of DATABASE_URL at 127.0.0.1:${port}: the connection was refused`,
  );
});

test.each(COMMANDS)('%s refuses a schema newer than the program', async (command) => {
  const { sql, env } = await databaseForTest();
  await sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('later', ${Date.UTC(2200)})`;
  expect(await refusalOf([command, '--port=0'], { env })).toMatch(/schema is newer than kogut/);
});

test('refuses a PostgreSQL older than 15', async () => {
  const { url, sql, env } = await databaseForTest();
  await sql`create function public.current_setting(text) returns text return '140011'`;
  await sql`alter database ${sql(new URL(url).pathname.slice(1))} set search_path = public, pg_catalog`;
  expect(await refusalOf(['migrate'], { env })).toBe(
    'kogut: the database is PostgreSQL 14; kogut needs 15 or newer',
  );
});

const OUTSIDE = { DATABASE_URL: 'postgres://127.0.0.1:1/kogut', KOGUT_SECRET: SECRET };

test.each([
  [['web'], {}, /DATABASE_URL is not set/],
  [['start'], { ...OUTSIDE, KOGUT_SECRET: '' }, /KOGUT_SECRET is needed/],
  [['migrate'], { DATABASE_URL: 'kogut:hunter2@127.0.0.1' }, /DATABASE_URL must look like/],
  [['migrate'], { DATABASE_URL: 'postgres://kogut:hunter2/x@127.0.0.1:1/kogut' }, /must be percent-encoded$/],
  [['web'], { ...OUTSIDE, KOGUT_PUBLIC_URL: 'kogut.acme.test' }, /KOGUT_PUBLIC_URL must be an http/],
  [['start', '--port', 'http'], {}, /A port is a number/],
  [['start', '--config', 'missing.toml'], {}, /no configuration file at \/.*missing.toml/],
  [['reset-password', 'a@acme.test', '--data', 'missing'], {}, /no kogut data in/],
])('%j with %j says what is wrong', async (args, env, message) => {
  expect(await refusalOf(args, { env })).toMatch(message);
});

test('refuses a data directory that cannot be made', async () => {
  const file = join(folderForTest(), 'file');
  writeFileSync(file, '');
  expect(await refusalOf(['start', '--data', join(file, 'data')])).toMatch(/cannot write to .*--data/);
});
