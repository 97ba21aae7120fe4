import { chownSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '@/cli/postgres/server';
import { connect } from '@/lib/platform/database/client';
import { createAuthority, createCertificate } from '../support/certificates';
import { createFolder } from '../support/process';
import { run, startListener } from './kind-support';

const root = createAuthority();
const ca = root.cert;
const leaf = createCertificate({ issuer: root, hosts: ['localhost'] });
const PASSWORD = 'p@ss/w#rd 1';
let folder, admin, port;

const urlOf = (rest = '', account = `monitor:${PASSWORD}`, host = 'localhost') =>
  `postgres://${account}@${host}:${port}/postgres${rest}`;
const ask = (query, fields) => run('postgres', urlOf(), { query, ...fields });

beforeAll(async () => {
  folder = createFolder();
  const server = await startPostgres(folder.path, { fsync: 'off' });
  port = new URL(server.url).port;
  admin = connect(server.url, { max: 1 });
  const cluster = join(folder.path, 'postgres');
  const { uid, gid } = statSync(cluster);
  for (const [file, text] of Object.entries({ 'server.crt': leaf.cert, 'server.key': leaf.key })) {
    writeFileSync(join(cluster, file), text, { mode: 0o600 });
    chownSync(join(cluster, file), uid, gid);
  }
  await admin.unsafe(`create role monitor login password '${PASSWORD}';
    create table jobs as select 1 as id; grant all on jobs to monitor`);
  await admin`alter system set ssl = on`;
  await admin`select pg_reload_conf()`;
  await vi.waitUntil(async () => (await admin`show ssl`)[0].ssl === 'on', 20_000);
  return async () => {
    await admin.end();
    await server.stop();
    folder.remove();
  };
});
afterEach(() => vi.unstubAllEnvs());

const sessions = async () => (await admin`select 1 from pg_stat_activity where usename = 'monitor'`).length;

test('it signs in, runs a query, watches the certificate and leaves', async () => {
  expect(await ask()).toMatchObject({
    status: 'up',
    detail: 'The query returned a row, over TLS',
    expiry: { expires: leaf.expires },
  });
  await expect.poll(sessions).toBe(0);
});

test('a tls check reads the certificate without signing in', async () => {
  expect(await run('tls', urlOf(), { ca })).toMatchObject({
    status: 'up',
    expiry: { expires: leaf.expires },
  });
});

test.each([
  ['disable', 'localhost', {}, 'without TLS'],
  ['require', 'localhost', {}, 'over TLS'],
  ['verify-full', 'localhost', {}, 'not trusted'],
  ['prefer', 'localhost', { verifyTls: true }, 'not trusted'],
  ['verify-full', 'localhost', { ca }, 'over TLS'],
  ['verify-full', '127.0.0.1', { ca }, 'is for localhost'],
  ['verify-ca', '127.0.0.1', { ca }, 'over TLS'],
  ['verify-ca', '127.0.0.1', {}, 'not trusted'],
])('sslmode=%s to %s (%#)', async (sslmode, host, fields, detail) => {
  expect((await run('postgres', urlOf(`?sslmode=${sslmode}`, undefined, host), fields)).detail).toContain(
    detail,
  );
});

test('a server without TLS is sent nothing when TLS is required', async () => {
  let received = 0;
  const server = await startListener((socket) =>
    socket.on('data', ({ length }) => ((received += length), socket.write('N'))),
  );
  onTestFinished(server.stop);
  const { detail } = await run('postgres', `a:b@${server.target}?sslmode=require`);
  expect([detail, received]).toEqual([`${server.target} does not offer TLS`, 8]);
});

test('a server that hangs up at the sign-in is down', async () => {
  const server = await startListener((socket) => socket.on('data', () => socket.end()));
  onTestFinished(server.stop);
  expect((await run('postgres', `${server.target}?sslmode=disable`)).detail).toContain(
    'Connection closed by',
  );
});

test.each([
  ['select count(*) from jobs;', { equals: 1 }, null],
  ['select 0.90', { equals: 0.9 }, null],
  ['select pg_is_in_recovery()', { equals: false }, null],
  ["select 'ok', 2", { equals: 'ok' }, null],
  ['show max_connections', { above: 1 }, null],
  ['select 12', { above: 1, below: 10 }, 'be below 10, got 12'],
  ['select true', { equals: false }, 'be false, got true'],
  ['select null', { below: 1 }, 'be below 1, got null'],
  ['select 1 where false', { equals: 1 }, 'be 1, but there is no row'],
  [`select '${PASSWORD}'`, { equals: 'x' }, 'be "x", got ********'],
])('%s against %j', async (query, assertion, unmet) => {
  const outcome = unmet ? { status: 'down', detail: `Expected the value to ${unmet}` } : { status: 'up' };
  expect(await ask(query, { expect: [assertion] })).toMatchObject(outcome);
});

test.each([
  ['delete from jobs', 'read-only transaction'],
  ['commit; delete from jobs', 'multiple commands'],
  ['do $$ begin commit; delete from jobs; end $$', 'invalid transaction termination'],
  ['select * from nothing', 'relation "nothing" does not exist (42P01)'],
  [`select '${PASSWORD}'::int`, '"********"'],
  ["select repeat('x', 5000000)", 'larger than 1 MiB'],
  ['select pg_terminate_backend(pg_backend_pid())', 'Connection closed by'],
])('%s is down and changes nothing', async (query, detail) => {
  expect(await ask(query)).toMatchObject({ status: 'down', detail: expect.stringContaining(detail) });
  expect(await admin`select id from jobs`).toHaveLength(1);
});

test('only the first row is fetched', async () => {
  expect((await ask('select generate_series(1, 1e12)')).status).toBe('up');
});

test('a slow query is down at the deadline, and ends on the server too', async () => {
  expect((await ask('select pg_sleep(600)', { timeoutMs: 500 })).status).toBe('down');
  await expect.poll(sessions).toBe(0);
});

test("the worker's own settings and passwords play no part", async () => {
  const passfile = join(folder.path, 'pgpass');
  writeFileSync(passfile, `*:*:*:*:${PASSWORD}\n`, { mode: 0o600 });
  const own = {
    PGPASSWORD: PASSWORD,
    PGPASSFILE: passfile,
    PGUSER: 'monitor',
    PGDATABASE: 'other',
    PGHOST: folder.path,
    PGSSLMODE: 'verify-full',
    PGCHANNELBINDING: 'require',
    PGREQUIREAUTH: 'md5',
    PGTARGETSESSIONATTRS: 'standby',
  };
  for (const [name, value] of Object.entries(own)) vi.stubEnv(name, value);
  const refused = (user) => `PostgreSQL says: password authentication failed for user "${user}" (28P01)`;
  expect((await run('postgres', urlOf('', 'monitor'))).detail).toBe(refused('monitor'));
  expect((await run('postgres', `localhost:${port}`)).detail).toBe(refused('postgres'));
  expect((await run('postgres', urlOf('?sslmode=disable'))).status).toBe('up');
});
