import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { createFolder, ROOT, startKogut } from '../support/process';
import { startServer } from '../support/servers';

const DOCS = readFileSync(join(ROOT, 'docs/forward-auth.md'), 'utf8');
const example = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(DOCS)[1];

const env = { PROXY_SECRET: 'known-only-to-the-proxy' };
const PEOPLE = {
  operator: { 'remote-email': 'operator@acme.test', 'remote-groups': 'staff,ops' },
  reader: { 'remote-email': 'reader@acme.test' },
};
const FORGED = { ...PEOPLE.operator, 'x-kogut-proxy-secret': env.PROXY_SECRET };
const TURNED_AWAY = 418;

let folder, kogut, gatekeeper, caddy, url;

const call = (path, headers, init) => fetch(url + path, { headers, redirect: 'manual', ...init });
const post = (path, headers, body) =>
  call(
    path,
    { 'content-type': 'application/json', ...headers },
    { method: 'POST', body: JSON.stringify(body) },
  );

beforeAll(async () => {
  const placeholder = await startServer();
  await placeholder.stop();
  url = placeholder.url;
  // In Authelia's place: the cookie says who it is.
  gatekeeper = await startServer(({ headers }, response) => {
    const person = PEOPLE[headers.cookie];
    response.writeHead(person ? 200 : TURNED_AWAY, person).end();
  });
  folder = createFolder();
  writeFileSync(join(folder.path, 'kogut.toml'), example('toml').replace('https://kogut.acme.test', url));
  kogut = await startKogut({ cwd: folder.path, env });

  const site = example('caddyfile')
    .replace('kogut.acme.test', url)
    .replace(/127\.0\.0\.1:(3000|9091)\b/g, (_, port) => (port === '3000' ? kogut.url : gatekeeper.url));
  writeFileSync(join(folder.path, 'Caddyfile'), `{\nadmin off\ndefault_bind 127.0.0.1\n}\n${site}`);
  const home = { XDG_CONFIG_HOME: folder.path, XDG_DATA_HOME: folder.path };
  caddy = spawn('caddy', ['run'], {
    cwd: folder.path,
    env: { ...process.env, ...env, ...home },
    stdio: 'ignore',
  });
  await once(caddy, 'spawn');
  await vi.waitFor(async () => {
    if (!(await (await call('/api/v1/auth', { cookie: 'reader' })).json()).user) throw new Error('not yet');
  }, 30_000);
}, 120_000);

afterAll(async () => {
  if (caddy?.kill()) await once(caddy, 'exit');
  await Promise.all([kogut?.stop(), gatekeeper.stop()]);
  folder.remove();
});

test('the proxy signs people in to the API, the pages and the event stream', async () => {
  const cookie = 'operator';
  expect(await (await call('/api/v1/auth/me', { cookie })).json()).toEqual({
    email: 'operator@acme.test',
    role: 'admin',
  });
  const page = await (await call('/services', { cookie })).text();
  expect(page).toContain('operator@acme.test');
  expect(page).toContain('https://auth.acme.test/logout');
  const stream = await call('/api/v1/stream', { cookie });
  expect(stream.headers.get('content-type')).toContain('text/event-stream');
  await stream.body.cancel();
});

test.each(['/', '/status-page', '/explore', '/metrics', '/api/v1/services', '/sign-in', '/oauth/authorize'])(
  '%s is behind the proxy',
  async (path) => expect((await call(path, FORGED)).status).toBe(TURNED_AWAY),
);

test('machines and the public reach kogut without signing in', async () => {
  for (const path of [
    '/healthz',
    '/status',
    '/b.js',
    '/script.js',
    '/v.js',
    '/client/kogut-agent.mjs',
    '/api/v1/openapi.json',
    '/api/v1/config/schema.json',
  ]) {
    expect([path, (await call(path)).status]).toEqual([path, 200]);
  }
  const posted = `/ping/x /ping/x/start /api/push/x /e /status/subscribe /agent/v1/frames /v1/traces /v1/logs /v1/metrics
    /prometheus/api/v1/write /hooks/github /hooks/vercel /api/deploys /api/deploys/x /api/changes /mcp
    /.well-known/oauth-authorization-server /oauth/token /oauth/register /oauth/revoke`;
  for (const path of posted.split(/\s+/)) {
    expect([path, (await post(path, {}, {})).headers.get('x-frame-options')]).toEqual([path, 'DENY']);
  }
});

test('a token passes the proxy, but opens no door to passwords', async () => {
  const made = await post(
    '/api/v1/tokens',
    { cookie: 'operator', origin: url },
    { scope: 'read', label: 'script' },
  );
  const authorization = `Bearer ${(await made.json()).token}`;
  expect((await call('/api/v1/services', { authorization })).status).toBe(200);
  expect((await call('/metrics', { authorization })).status).toBe(200);
  for (const headers of [{ authorization }, { cookie: 'reader' }]) {
    expect((await call('/prometheus/api/v1/labels', headers)).status).toBe(200);
  }
  expect((await post('/api/v1/auth/login', { authorization }, {})).status).toBe(TURNED_AWAY);
});

test("a client's own identity headers are stripped, on open paths and on guarded ones", async () => {
  const query = '/prometheus/api/v1/query?query=1';
  const headers = { ...FORGED, authorization: `Basic ${btoa('no:token')}` };
  expect((await fetch(kogut.url + query, { headers })).status).toBe(200);
  expect((await call(query, headers)).status).toBe(401);
  expect((await fetch(`${kogut.url}/api/deploys/x`, { headers: FORGED })).status).toBe(403);
  expect((await call('/api/deploys/x', FORGED)).status).toBe(401);
  expect(await (await call('/api/v1/auth/me', { ...FORGED, cookie: 'reader' })).json()).toEqual({
    email: 'reader@acme.test',
    role: 'viewer',
  });
});

test('going round the proxy without its secret leads to a page that says so', async () => {
  const page = await fetch(`${kogut.url}/services`, { headers: PEOPLE.operator });
  expect(new URL(page.url).pathname).toBe('/sign-in');
  expect(await page.text()).toContain('expects its proxy to say who you are');
});
