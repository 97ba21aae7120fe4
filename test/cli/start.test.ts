import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect } from '@/lib/platform/database/client';
import { SECURITY_HEADERS } from '@/lib/platform/http/security-headers';
import { createFolder, startKogut, startProgram } from '../support/process';
import { ACCOUNT, setUpAccount, signIn } from '../support/session';
import { commandForTest, healthOf, isAlive, pidOf, refusalOf } from './support';

// One installation lives through these tests in order, since each initdb costs seconds.
describe('kogut start on a private PostgreSQL', () => {
  const folder = createFolder();
  // Longer than the path of a Unix socket may be.
  const data = join(folder.path, `it's a ${'very '.repeat(25)}long name`);
  let kogut;
  let session;

  async function startAgain() {
    kogut = await startKogut({ data, cwd: folder.path, port: Number(new URL(kogut.url).port) });
    expect((await session.get('/api/v1/auth/me')).status).toBe(200);
  }

  beforeAll(async () => {
    mkdirSync(join(data, 'postgres-new-interrupted/cluster'), { recursive: true });
    writeFileSync(join(data, 'postgres-new-interrupted/cluster/PG_VERSION'), '15\n');
    kogut = await startKogut({ data, cwd: folder.path });
  });
  afterAll(async () => {
    await kogut?.stop();
    folder.remove();
  });

  test('clears an interrupted initdb and prints a setup link that works', async () => {
    expect(readdirSync(data)).not.toContain('postgres-new-interrupted');
    const link = await kogut.setupLink();
    expect(new URL(link).origin).toBe(kogut.url);
    expect((await fetch(link)).status).toBe(200);
    session = await setUpAccount(kogut);
    expect(session.status).toBeLessThan(300);
  });

  test('keeps the database durable, on loopback and behind a password', async () => {
    const sql = connect(kogut.databaseUrl());
    const shown = await sql`
      select current_setting('fsync') as fsync, current_setting('listen_addresses') as address,
        lower('ŻÓŁW') as lowered`.finally(() => sql.end());
    expect(shown[0]).toEqual({ fsync: 'on', address: '127.0.0.1', lowered: 'żółw' });
    const stranger = connect(Object.assign(new URL(kogut.databaseUrl()), { password: 'wrong' }).href);
    await expect(stranger`select 1`.finally(() => stranger.end())).rejects.toThrow(/password/);
    for (const name of ['secret', 'postgres-password', 'postgres-url', 'postgres'])
      expect(statSync(join(data, name)).mode & 0o077).toBe(0);
  });

  test('serves pages with security headers, and their assets cached for a year', async () => {
    const page = await session.get('/');
    const asset = await session.get(/"(\/assets\/[^"]+\.js)"/.exec(await page.text())[1]);
    expect(asset.headers.get('cache-control')).toContain('max-age=31536000');
    for (const { status, headers } of [page, asset, await session.get('/api/v1/overview')]) {
      expect(status).toBe(200);
      expect(Object.fromEntries(headers)).toMatchObject(SECURITY_HEADERS);
      expect(headers.has('x-powered-by')).toBe(false);
    }
    expect((await session.get('/assets/missing.js')).status).toBe(404);
    expect((await session.get('/services/%E0%A4')).status).toBe(400);
  });

  test("logs a page's failure as JSON, without its query's parameters", async () => {
    const sql = connect(kogut.databaseUrl());
    await sql`alter table users rename to hidden_users`;
    await (await session.get('/')).text();
    await sql`alter table hidden_users rename to users`.finally(() => sql.end());
    await kogut.waitFor(/^\{"level":"error".*"code":"42P01".*"msg":"a page failed"\}$/m);
    expect(kogut.output()).not.toContain('params');
  });

  test('picks up a kogut.toml that appears later', async () => {
    writeFileSync(join(folder.path, 'kogut.toml'), '[[service]]\nname = "from-file"\n');
    await expect.poll(async () => (await session.get('/api/v1/services/from-file')).status).toBe(200);
  });

  test('refuses a second start on the same data', async () => {
    expect(await refusalOf(['start', '--port=0', '--data', data])).toContain(
      `another kogut is running on ${data}`,
    );
    expect(await healthOf(kogut)).toBe(200);
  });

  test.each(['kogut web', 'kogut worker', 'bin/postgres'])('starts %s again when it dies', async (title) => {
    const killed = pidOf(kogut, title);
    process.kill(killed, 'SIGKILL');
    await expect.poll(() => pidOf(kogut, title) ?? killed).not.toBe(killed);
    await expect.poll(() => healthOf(kogut)).toBe(200);
  });

  test('on Ctrl-C finishes requests, ends event streams and stops everything', async () => {
    const processes = kogut.processes();
    const stream = await session.get('/api/v1/stream');
    const headers = { origin: kogut.url, 'content-type': 'application/json', expect: '100-continue' };
    const inHand = request(`${kogut.url}/api/v1/auth/login`, { method: 'POST', headers });
    await once(inHand, 'continue');

    const ended = kogut.stop('SIGINT');
    await stream.text();
    const [response] = await once(inHand.end(JSON.stringify(ACCOUNT)), 'response');
    expect(response.resume().statusCode).toBeLessThan(300);
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
    expect(processes.filter(isAlive)).toEqual([]);
  });

  test('ignores a stale pid file whose pid another program has now', async () => {
    const bystander = startProgram(['sleep', '600']);
    writeFileSync(join(data, 'postgres/postmaster.pid'), `${bystander.pid}\n${data}\n1\n1\n`);
    await startAgain();
    expect((await bystander.stop('SIGTERM')).signal).toBe('SIGTERM');
  });

  test('leaves nothing running after kill -9, and starts again at once', async () => {
    const [killed, processes] = [kogut, kogut.processes()];
    process.kill(killed.pid, 'SIGKILL');
    await startAgain();
    await expect.poll(() => processes.filter(isAlive)).toEqual([]);
    expect((await killed.ended).stdout).not.toContain('first account');
  });

  test('recovers after kill -9 of every process', async () => {
    // Some end by themselves before their turn, which the shell's kill lets pass.
    const pids = kogut.processes().map(({ pid }) => pid);
    await startProgram(['sh', '-c', `kill -9 ${pids.join(' ')}`]).ended;
    await kogut.ended;
    await startAgain();
  });

  test('resets a password, whether or not kogut is running', async () => {
    const reset = (flags, input) =>
      commandForTest(['reset-password', ACCOUNT.email, '--data', data, ...flags], { input }).ended;
    const madeUp = (await reset([])).stdout.trim().split(' ').at(-1);
    expect((await signIn(kogut.url)).status).toBe(401);
    expect((await signIn(kogut.url, { ...ACCOUNT, password: madeUp })).status).toBeLessThan(300);
    expect(await refusalOf(['reset-password', 'nobody@acme.test', '--data', data])).toMatch(/no account/);

    await kogut.stop('SIGTERM');
    expect((await reset(['--stdin'], `${ACCOUNT.password}\n`)).code).toBe(0);
    kogut = await startKogut({ data });
    expect((await signIn(kogut.url)).status).toBeLessThan(300);
    await kogut.stop();
  });

  test('refuses another secret, and stops the PostgreSQL it had started', async () => {
    const env = { KOGUT_SECRET: 'not the one in the data directory' };
    expect(await refusalOf(['start', '--port=0', '--data', data], { env })).toMatch(
      /KOGUT_SECRET does not match/,
    );
    expect(readdirSync(join(data, 'postgres'))).not.toContain('postmaster.pid');
  });

  test('says what to install for data of another major version', async () => {
    writeFileSync(join(data, 'postgres/PG_VERSION'), '99\n');
    expect(await refusalOf(['start', '--port=0', '--data', data])).toMatch(/needs PostgreSQL 99; install/);
    expect(readFileSync(join(data, 'postgres/PG_VERSION'), 'utf8')).toBe('99\n');
  });
});
