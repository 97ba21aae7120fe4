import { beforeEach, expect, test } from 'vitest';
import { gate } from '@/lib/access/gate';
import { db } from '@/lib/platform/database/client';
import { serverSetting } from '@/lib/platform/server-settings';
import { ADMIN, SETUP_TOKEN, useKogut } from '../support/kogut';
import { signInBy } from './sign-in-methods';

const kogut = useKogut({ worker: false, setUp: false });
const SECRET = 'known only to the proxy';

const proxyWith = (more = '', from = '127.0.0.0/8') =>
  signInBy(
    `[auth.proxy]\nfrom = "${from}"\nsecret = "${SECRET}"\ngroups_header = "Remote-Groups"\neditor_groups = "dev"\n${more}`,
  );
const visitor = (email, groups, more) =>
  kogut.client({ 'remote-email': email, 'remote-groups': groups, 'x-kogut-proxy-secret': SECRET, ...more });

async function roleOf(client) {
  const { status, body } = await client.get('/api/v1/auth/me');
  return body.role ?? status;
}

beforeEach(() => proxyWith());

test('first visits at once make one account, and a viewer does not close the way to the first admin', async () => {
  const first = visitor(ADMIN.email.toUpperCase());
  expect(await Promise.all([first, first, first].map(roleOf))).toEqual(['viewer', 'viewer', 'viewer']);
  expect((await first.get('/api/v1/auth')).body).toMatchObject({
    needsSetup: true,
    user: { email: ADMIN.email },
    proxy: true,
    proxySignOut: null,
  });
  expect((await first.post('/api/v1/auth/setup', { token: SETUP_TOKEN, ...ADMIN })).status).toBe(201);
  expect(await roleOf(first)).toBe('admin');
});

test('the role follows the groups at every request', async () => {
  expect(await roleOf(visitor('a@acme.test', 'staff, dev'))).toBe('editor');
  expect(await roleOf(visitor('a@acme.test', 'staff|dev'))).toBe('viewer');
  await proxyWith('groups_separator = "|"');
  expect(await roleOf(visitor('a@acme.test', 'staff|dev'))).toBe('editor');
});

test('the headers need the secret and one plain email', async () => {
  for (const secret of [undefined, '', 'wrong']) {
    expect(await roleOf(visitor('b@acme.test', '', { 'x-kogut-proxy-secret': secret }))).toBe(401);
  }
  expect(await roleOf(visitor(`b@acme.test, ${ADMIN.email}`))).toBe(401);
});

test('only the socket counts: not trusted_proxies, not X-Forwarded-For, and nothing where it is hidden', async () => {
  const headers = {
    'remote-email': ADMIN.email,
    'x-kogut-proxy-secret': SECRET,
    'x-forwarded-for': '127.0.0.1',
  };
  expect(await gate.authenticate(new Request('http://127.0.0.1/', { headers }))).toBeNull();
  await proxyWith('', '10.0.0.5');
  await serverSetting.write(db(), { trustedProxies: ['127.0.0.1'] });
  expect(await roleOf(visitor(ADMIN.email, '', { 'x-forwarded-for': '10.0.0.5' }))).toBe(401);
});

test("allowed domains keep others out, even with someone else's cookie", async () => {
  await proxyWith('allowed_domains = "acme.test"');
  const { credentials } = await kogut.signIn(ADMIN);
  expect(await roleOf(visitor('c@other.test', '', credentials))).toBe(401);
  expect(await roleOf(visitor('c@acme.test', '', credentials))).toBe('viewer');
});

test('writes need our own origin, and a token decides before the headers', async () => {
  const editor = visitor('d@acme.test', 'dev');
  expect((await editor.put('/api/v1/services/api', {}, { origin: 'https://elsewhere.test' })).status).toBe(
    403,
  );
  expect((await editor.put('/api/v1/services/api', {})).status).toBeLessThan(300);
  expect((await editor.get('/api/v1/services', { authorization: 'Bearer kg_unknown' })).status).toBe(401);
});

test('removal ends an open stream, whose old headers do not bring the account back', async () => {
  const admin = visitor(ADMIN.email);
  const stream = await fetch(`${kogut.web.urls[0]}/api/v1/stream`, {
    headers: visitor('e@acme.test', '').credentials,
  });
  expect(stream.status).toBe(200);
  const find = () => db().$client`select id from users where email = 'e@acme.test'`;
  const [{ id }] = await find();
  expect((await admin.delete(`/api/v1/users/${id}`)).status).toBe(204);
  await stream.text();
  expect(await find()).toHaveLength(0);
});
