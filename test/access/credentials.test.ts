import { afterEach, expect, test, vi } from 'vitest';
import { pruneSessions } from '@/lib/access/end-sessions';
import { gate } from '@/lib/access/gate';
import { hashPassword, passwordMatches } from '@/lib/access/passwords';
import { activeProjects, ensureProjects } from '@/lib/access/projects';
import { startSession } from '@/lib/access/sessions';
import { createFirstAccount, setupLink } from '@/lib/access/setup';
import { addToken, listTokens } from '@/lib/access/tokens';
import { addUser } from '@/lib/access/users';
import { db, transaction } from '@/lib/platform/database/client';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { assertOwnOrigin } from '@/lib/platform/http/origin';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';

useDatabase({ perTest: true });
afterEach(() => vi.unstubAllEnvs());

const requestWith = (headers) => new Request('http://localhost/', { headers });

async function sessionCookie() {
  const user = await addUser(db(), { email: 'a@acme.test', role: 'viewer', passwordHash: 'unused' });
  const headers = new Headers();
  await startSession(user.id, headers);
  return headers.get('set-cookie');
}

test('the setup link is the same whenever it is asked for, until it has been used', async () => {
  vi.stubEnv('KOGUT_SETUP_TOKEN', '');
  const [link, again] = await Promise.all([setupLink('http://kogut.test'), setupLink('http://kogut.test/')]);
  expect(link).toMatch(/^http:\/\/kogut\.test\/setup\?token=[\w-]{32}$/);
  expect(again).toBe(link);

  const token = new URL(link).searchParams.get('token');
  expect(JSON.stringify(await db().$client`select * from settings`)).not.toContain(token);
  await createFirstAccount({ token, email: 'a@acme.test', password: 'long enough' });
  expect(await setupLink('http://kogut.test')).toBeNull();
});

test('a chosen setup token survives being put in the link', async () => {
  vi.stubEnv('KOGUT_SETUP_TOKEN', 'a+b &c');
  expect(new URL(await setupLink('http://kogut.test')).searchParams.get('token')).toBe('a+b &c');
});

test('a session ends after 30 days, used or not, and is then pruned', async () => {
  const clock = stopClockAt('2027-03-01T00:00:00Z');
  const request = requestWith({ cookie: await sessionCookie() });
  clock.advance(30 * DAY - 1);
  await pruneSessions();
  expect(await gate.authenticate(request)).toMatchObject({ name: 'a@acme.test', role: 'viewer' });
  clock.advance(1);
  expect(await gate.authenticate(request)).toBeNull();
  await pruneSessions();
  expect(await db().$client`select from sessions`).toHaveLength(0);
});

test("a token's last use is written at most once a minute", async () => {
  const clock = stopClockAt('2027-03-01T00:00:00Z');
  const start = clock.now();
  const { token } = await addToken(db(), { scope: 'read', label: 'ci', projectId: null });
  async function lastUseAfter(ms) {
    clock.advance(ms);
    await gate.authenticate(requestWith({ authorization: `Bearer ${token}` }));
    return (await listTokens({ projectIds: null }))[0].lastUsedAt - start;
  }
  expect([await lastUseAfter(0), await lastUseAfter(MINUTE - 1), await lastUseAfter(1)]).toEqual([
    0,
    0,
    MINUTE,
  ]);
});

test('with an https URL the cookie is Secure and only that origin may write', async () => {
  vi.stubEnv('KOGUT_PUBLIC_URL', 'https://kogut.acme.test/');
  expect(await sessionCookie()).toMatch(/; Secure$/);
  const from = (origin) => assertOwnOrigin(requestWith({ origin, host: 'inside.test' }));
  await expect(from('https://kogut.acme.test')).resolves.toBeUndefined();
  for (const origin of [
    'http://inside.test',
    'http://kogut.acme.test',
    'https://kogut.acme.test.evil.test',
    'null',
  ]) {
    await expect(from(origin)).rejects.toThrow('the Origin header must be https://kogut.acme.test');
  }
});

test('a third password at once is refused, and an unknown account takes a turn like any other', async () => {
  const stored = await hashPassword('long enough');
  const checks = [stored, null, stored].map((hash) => passwordMatches('long enough', hash));
  expect(await Promise.allSettled(checks)).toMatchObject([
    { value: true },
    { value: false },
    { reason: { status: 503 } },
  ]);
  expect(await passwordMatches('long enough', stored)).toBe(true);
});

test('ensuring projects makes each once and brings back an archived one', async () => {
  const ensure = (names) => transaction((tx) => ensureProjects(tx, names, 'file'));
  const [first, second] = await Promise.all([ensure(['default', 'eu', 'EU']), ensure(['eu'])]);
  const id = second.get('eu');
  expect(Object.fromEntries(first)).toEqual({ default: 'default', eu: id, EU: id });

  await db().$client`update projects set archived_at = 1 where id = ${id}`;
  expect(await activeProjects()).toHaveLength(1);
  await ensure(['eu']);
  expect(await activeProjects()).toContainEqual(expect.objectContaining({ id, name: 'eu' }));
});
