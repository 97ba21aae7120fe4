import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { handleAuth } from '@/lib/access/auth-route';
import { resetPassword } from '@/lib/access/reset-password';
import { parseConfig } from '@/lib/config/parse';
import { db } from '@/lib/platform/database/client';
import { CLIENT, startIdentityProvider } from '../support/identity-provider';
import { ADMIN, SETUP_TOKEN, useKogut } from '../support/kogut';
import { signInBy } from './sign-in-methods';

const kogut = useKogut({ worker: false });
const ORIGIN = 'http://127.0.0.1:1';
const RULES = 'allowed_domains = ["@Acme.test"]\nallowed_groups = "guests"\nadmin_groups = ["ops"]';
let acme, partner;

beforeAll(async () => {
  [acme, partner] = await Promise.all([startIdentityProvider(), startIdentityProvider()]);
  acme.register(`${ORIGIN}/auth/callback/acme`, `${ORIGIN}/auth/callback/acme-id`);
  partner.register(`${ORIGIN}/auth/callback/partner`);
});
beforeEach(() =>
  signInBy(
    acme.table('Acme', RULES) +
      partner.table('Partner', 'groups_claim = "realm.roles"\neditor_groups = ["dev"]'),
  ),
);
afterAll(() => Promise.all([acme.stop(), partner.stop()]));

/** Follows the redirects as a browser would. kogut is called as Next.js calls it, with localhost in the URL. */
async function travel(login, { through = 'acme', next = '/', cookies = new Map(), onReturn } = {}) {
  let url = new URL(`/auth/signin/${through}?${new URLSearchParams({ next })}`, ORIGIN);
  while (url.origin !== ORIGIN || url.pathname.startsWith('/auth/')) {
    if (url.pathname.startsWith('/auth/callback/')) onReturn?.(url, cookies);
    const headers = { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') };
    const form = url.pathname.startsWith('/interaction/') && { method: 'POST', body: `login=${login}` };
    const response = await (url.origin === ORIGIN
      ? handleAuth(
          new Request(`http://localhost:3000${url.pathname}${url.search}`, {
            headers: { ...headers, host: url.host },
          }),
        )
      : fetch(url, { headers, redirect: 'manual', ...form }));
    for (const cookie of response.headers.getSetCookie())
      cookies.set(.../^(.*?)=([^;]*)/.exec(cookie).slice(1));
    if (!response.headers.has('location')) throw new Error(`${url}: ${await response.text()}`);
    url = new URL(response.headers.get('location'), url);
  }
  const session = kogut.client({ cookie: `kogut_session=${cookies.get('kogut_session')}` });
  const me = await session.get('/api/v1/auth/me');
  return {
    path: url.pathname + url.search,
    error: url.searchParams.get('error'),
    me: me.status === 200 && me.body,
  };
}

/** Who the person is in kogut after signing in with these claims, or why they were refused. */
async function outcome(login, claims, through = 'acme') {
  (through === 'partner' ? partner : acme).people[login] = { email_verified: true, ...claims };
  const { error, me } = await travel(login, { through });
  return me ? `${me.email} ${me.role}` : error;
}

test('an allowed domain makes an account, and the sign-in ends on the page first asked for', async () => {
  acme.people.new = { email: 'New@ACME.test', email_verified: true };
  expect(await travel('new', { next: '/hosts?sort=cpu&q=a%20b' })).toMatchObject({
    path: '/hosts?sort=cpu&q=a%20b',
    me: { email: 'new@acme.test', role: 'viewer' },
  });
  expect((await travel('new', { next: '//elsewhere.test' })).path).toBe('/');
});

test.each([
  ['another domain', { email: 'a@other.test' }, 'not-allowed'],
  ['a subdomain', { email: 'a@x.acme.test' }, 'not-allowed'],
  ['a group that only looks alike', { email: 'a@other.test', groups: ['OPS', 'ops2'] }, 'not-allowed'],
  ['an unverified email in the domain', { email: 'a@acme.test', email_verified: false }, 'unverified'],
  ['no word on verification', { email: 'a@acme.test', email_verified: undefined }, 'unverified'],
  [
    "the admin's email, unverified",
    { email: ADMIN.email, email_verified: 'false', groups: ['ops'] },
    'unverified',
  ],
  ['no email', { groups: ['ops'] }, 'no-email'],
])('%s is refused', async (_, claims, reason) => {
  expect(await outcome('stranger', claims)).toBe(reason);
});

test('a verified email enters the account that an admin made, through a provider with no rule for it', async () => {
  await kogut.admin.post('/api/v1/users', {
    email: 'invited@other.test',
    role: 'editor',
    password: ADMIN.password,
  });
  expect(await outcome('invited', { email: 'invited@other.test' })).toBe('invited@other.test editor');
});

test('roles follow groups, and leaving the group that let someone in shuts them out', async () => {
  const email = 'guest@other.test';
  expect(await outcome('guest', { email, groups: ['guests', 'ops'] })).toBe(`${email} admin`);
  expect(await outcome('guest', { email, groups: 'guests' })).toBe(`${email} viewer`);
  expect(await outcome('guest', { email, groups: [] })).toBe('not-allowed');
  expect(await outcome('guest', { email }, 'partner')).toBe('not-allowed');
  expect(await outcome('guest', { email, realm: { roles: ['dev'] } }, 'partner')).toBe(`${email} editor`);
});

test('the last admin stays one without the group', async () => {
  expect(await outcome('admin', { email: ADMIN.email })).toBe(`${ADMIN.email} admin`);
});

test('an account made from an unverified email is never shared with the owner of the address', async () => {
  const email = 'owner@acme.test';
  const claims = { email, email_verified: false, groups: ['guests'] };
  expect(await outcome('early', claims)).toBe(`${email} viewer`);
  expect(await outcome('owner', { email, groups: ['ops'] })).toBe('claimed');
  expect(await outcome('early', claims)).toBe(`${email} viewer`);
});

test("a person keeps their account when their email or the provider's name changes", async () => {
  await outcome('moved', { email: 'before@acme.test' });
  await signInBy(acme.table('Acme ID', RULES));
  expect(await outcome('moved', { email: 'after@acme.test' }, 'acme-id')).toBe('before@acme.test viewer');
});

test('an identity is not tied to whoever is signed in already', async () => {
  acme.people.second = { email: 'second@acme.test', email_verified: true };
  const cookies = new Map([kogut.admin.credentials.cookie.split('=')]);
  expect((await travel('second', { cookies })).me).toEqual({ email: 'second@acme.test', role: 'viewer' });
});

test('a denial, another browser, a changed state and a dead provider each end on the sign-in page', async () => {
  acme.people.valid = { email: 'valid@acme.test', email_verified: true };
  expect(await travel('unknown', { next: '/map' })).toEqual({
    path: '/sign-in?error=denied&next=%2Fmap',
    error: 'denied',
    me: false,
  });
  expect(await travel('valid', { onReturn: (_, cookies) => cookies.clear() })).toMatchObject({
    error: 'expired',
    me: false,
  });
  const onReturn = (url) => url.searchParams.set('state', 'another');
  expect(await travel('valid', { onReturn })).toMatchObject({ error: 'failed', me: false });
  await partner.stop();
  expect((await travel('valid', { through: 'partner' })).error).toBe('failed');
  await partner.start();
});

test('the secret is neither stored in the clear nor shown', async () => {
  const { body } = await kogut.admin.get('/api/v1/auth/methods');
  expect(body.providers[0]).toMatchObject({ callbackUrl: `${kogut.web.urls[0]}/auth/callback/acme` });
  expect(JSON.stringify(body)).not.toMatch(/secret/i);
  expect(JSON.stringify(await db().$client`select * from settings`)).not.toContain(CLIENT.client_secret);
});

test('with passwords off, nothing takes or sets one, and tokens still work', async () => {
  const reader = await kogut.token('read');
  await signInBy(`[auth]\npasswords = false\n${acme.table('Acme', RULES)}`);
  expect((await kogut.anonymous.get('/api/v1/auth')).body).toEqual({
    needsSetup: false,
    user: null,
    password: false,
    providers: [{ name: 'Acme', url: '/auth/signin/acme' }],
    proxy: false,
  });
  for (const path of ['login', 'setup']) {
    const { status, body } = await kogut.anonymous.post(`/api/v1/auth/${path}`, {
      ...ADMIN,
      token: SETUP_TOKEN,
    });
    expect([status, body.detail]).toEqual([403, expect.stringContaining('passwords are turned off')]);
  }
  await expect(resetPassword(ADMIN.email)).rejects.toThrow('set passwords = true');
  expect((await reader.get('/api/v1/services')).status).toBe(200);
});

const provider = (name, issuer = 'https://id.acme.test') =>
  `{ name = "${name}", issuer = "${issuer}", client_id = "k" }`;

test.each([
  ['passwords = false', 'would leave no way in'],
  [`oidc = [${provider('Acme ID')}, ${provider('acme-id')}]`, 'is used by another provider'],
  [`oidc = ${provider('Acme', 'http://id.acme.test')}`, 'must be an https URL'],
  ['proxy = { from = "10.0.0.5", admin_groups = "ops" }', 'needs groups_header'],
  ['proxy = { from = "0.0.0.0/0" }', 'covers every address'],
  ['proxy = { from = "proxy.acme.test" }', 'must be an address or a range'],
])('[auth] %s is refused', (line, problem) => {
  expect(parseConfig(`[auth]\n${line}`, {}).faults).toMatchObject([
    { line: 2, problem: expect.stringContaining(problem) },
  ]);
});
