import { createHash } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { resetPassword } from '@/lib/access/reset-password';
import { db, transaction } from '@/lib/platform/database/client';
import { ADMIN, useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });
beforeEach(async () => void (await kogut.forgetAttempts()));

const logIn = (account, headers) => kogut.anonymous.post('/api/v1/auth/login', account, headers);
const statusOf = async (client) => (await client.get('/api/v1/auth/me')).status;
const addPerson = (email, password = ADMIN.password) =>
  kogut.admin.post('/api/v1/users', { email, password, role: 'Viewer' });

test('signing in sets a 30-day cookie, of which only the hash is stored', async () => {
  const { body, headers } = await logIn({ ...ADMIN, email: ' Admin@Acme.Test ' });
  expect(body).toEqual({ email: ADMIN.email, role: 'admin' });

  const [cookie] = headers.getSetCookie();
  expect(cookie).toMatch(/^kogut_session=[\w-]{32}; Path=\/; Max-Age=2592000; HttpOnly; SameSite=Lax$/);
  const token = /=([^;]+)/.exec(cookie)[1];
  const stored = JSON.stringify(await db().$client`select * from sessions, users`);
  expect(stored).toContain(createHash('sha256').update(token).digest('hex'));
  expect(stored).toContain('$argon2id$');
  expect(stored).not.toContain(token);
  expect(stored).not.toContain(ADMIN.password);
});

test('an unknown email is refused in the same words as a wrong password', async () => {
  const wrong = await logIn({ ...ADMIN, password: 'not the password' });
  const unknown = await logIn({ ...ADMIN, email: 'nobody@acme.test' });
  expect(wrong.status).toBe(401);
  expect(unknown.body).toEqual(wrong.body);
  expect(wrong.headers.getSetCookie()).toEqual([]);
});

test('an accented password works however the keyboard composed it', async () => {
  await addPerson('accent@acme.test', 'żółta łódź'.normalize('NFC'));
  expect((await logIn({ email: 'accent@acme.test', password: 'żółta łódź'.normalize('NFD') })).status).toBe(
    200,
  );
});

test('an email has one account, in any letter case', async () => {
  expect((await addPerson('ADMIN@acme.test')).body).toMatchObject({
    status: 409,
    errors: [{ field: 'email' }],
  });
});

test('the cookie is found among others, and beside the Basic credentials of a proxy', async () => {
  const cookie = `not_kogut_session=x; ${kogut.admin.credentials.cookie}; theme=dark`;
  expect(await statusOf(kogut.client({ cookie, authorization: 'Basic YTpi' }))).toBe(200);
});

test('signing out ends that session alone', async () => {
  const second = await kogut.signIn(ADMIN);
  const { status, headers } = await second.post('/api/v1/auth/logout');
  expect(status).toBe(204);
  expect(headers.getSetCookie()[0]).toMatch(/^kogut_session=; .*Max-Age=0/);
  expect([await statusOf(second), await statusOf(kogut.admin)]).toEqual([401, 200]);
});

test('resetting a password ends the sessions of that person alone', async () => {
  const account = { email: 'forgetful@acme.test', password: ADMIN.password };
  await addPerson(account.email);
  const session = await kogut.signIn(account);

  const password = await resetPassword(' Forgetful@acme.test');
  expect([await statusOf(session), await statusOf(kogut.admin)]).toEqual([401, 200]);
  expect((await logIn(account)).status).toBe(401);
  expect((await logIn({ ...account, password })).status).toBe(200);
  await expect(resetPassword('nobody@acme.test')).rejects.toThrow(
    'no account has the email nobody@acme.test',
  );
  await expect(resetPassword(account.email, 'short')).rejects.toThrow('at least 8 characters');
});

test('a sign-in that overlaps a change of password gets no session', async () => {
  const account = { email: 'racing@acme.test', password: ADMIN.password };
  await addPerson(account.email);
  const waiting = () =>
    db()
      .$client`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  let answer;
  await transaction(async (tx) => {
    await tx.$client`update users set password_hash = null where email = ${account.email}`;
    answer = logIn(account);
    await expect.poll(waiting).toHaveLength(1);
  });
  expect((await answer).status).toBe(401);
  expect((await answer).headers.getSetCookie()).toEqual([]);
});

test('another site cannot sign a browser in, while a program needs no Origin', async () => {
  expect((await logIn(ADMIN, { origin: 'https://elsewhere.test' })).status).toBe(403);
  expect((await logIn(ADMIN, { origin: undefined })).status).toBe(200);
});

test('setup and sign-in share a limit that no forwarding header escapes', async () => {
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, n) => {
      const claimed = `203.0.113.${n}`;
      const names = ['x-forwarded-for', 'x-real-ip', 'x-vercel-forwarded-for', 'x-kogut-peer'];
      const headers = Object.fromEntries(names.map((name) => [name, claimed]));
      const path = `/api/v1/auth/${n % 2 ? 'setup' : 'login'}`;
      return kogut.anonymous.post(path, { ...ADMIN, token: 'a guess', password: 'a wrong guess' }, headers);
    }),
  );
  const limited = answers.filter(({ status }) => status === 429);
  expect(answers.length - limited.length).toBeGreaterThanOrEqual(10);
  expect(limited[0].headers.get('retry-after')).toBe('1');
  expect(await db().$client`select from sign_in_limits`).toHaveLength(1);
  await expect.poll(async () => (await logIn(ADMIN)).status).toBe(200);
});
