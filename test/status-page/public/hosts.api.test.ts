import { beforeAll, expect, inject, test } from 'vitest';
import { useKogut } from '../../support/kogut';
import { dataUrl, publicOf, SVG } from './support';

const kogut = useKogut({ worker: false });
const { get, until, write } = publicOf(kogut);
const SETTINGS = '/api/v1/status-page';
const host = 'status.acme.test';
const acme = { title: 'Acme <b>', domain: ' HTTPS://Status.Acme.test./ ', siteUrl: 'https://acme.test' };
let saved, pingPath;

beforeAll(async () => {
  saved = await write('PUT', 'status-page', { ...acme, logo: dataUrl(SVG) });
  const { id } = await write('POST', 'checks', {
    kind: 'heartbeat',
    name: 'job',
    service: 'job',
    everyMs: 60_000,
  });
  pingPath = new URL((await write('POST', `checks/${id}/ping-url`)).url).pathname;
  await until('/api/v1/auth/me', ({ text }) => expect(text).toContain('Acme &lt;b&gt;'), { host });
});

test('settings are tidied, and the logo stays unless it is removed', async () => {
  expect(saved).toMatchObject({ domain: host, url: `https://${host}`, managed: false, sendsMail: false });
  expect(await write('PUT', 'status-page', acme)).toEqual(saved);
  expect(await write('PUT', 'status-page', { ...acme, logo: saved.logo })).toEqual(saved);
});

test.each([
  ['domain', 'status.acme.test/page', /host name/],
  ['domain', '127.0.0.1', /host name/],
  ['domain', 'not a host', /host name/],
  ['siteUrl', 'javascript:alert(1)', /http or https/],
  ['emailChannel', 'nothing', /email channel/],
  ['logo', 'https://acme.test/logo.png', /data: URL/],
  ['logo', dataUrl('<html>'), /PNG, JPEG/],
  ['logo', dataUrl(SVG + ' '.repeat(300_000)), /256 KiB/],
])('a bad %s is refused (%#)', async (field, value, message) => {
  const { body } = await kogut.admin.put(SETTINGS, { [field]: value });
  expect(body.errors).toEqual([{ field, message: expect.stringMatching(message) }]);
});

test("the panel's own host is refused, and so is a caller limited to a project", async () => {
  const { credentials } = await kogut.token('write');
  const body = JSON.stringify({ domain: 'kogut.acme.test' });
  const headers = { ...credentials, host: 'Kogut.acme.test:8443', 'content-type': 'application/json' };
  expect((await get(SETTINGS, { method: 'PUT', body, ...headers })).text).toContain("panel's own host");
  expect((await (await kogut.token('write', 'default')).put(SETTINGS, acme)).status).toBe(403);
});

test.each([host, 'STATUS.Acme.test:8443', 'status.acme.test.'])(
  '%s has nothing but the page',
  async (host) => {
    const paths =
      `/ /sign-in /setup /services /settings/users /api/v1/auth/me /api/v1/status-preview /api/deploys
    /API/v1/overview /api /auth/csrf /auth /assets/_next/static/x.js /_next/static/x.js /_next/image /icon.svg
    /_next/data/x/api.json /healthz /metrics /mcp /e /hooks/github /agent/v1/poll /.well-known/x /status/nothing
    /status/../metrics /%61pi/v1/overview /apis ${pingPath}`.split(/\s+/);
    for (const path of paths) {
      const sent = { host, 'x-forwarded-proto': 'https', ...kogut.admin.credentials };
      const { status, text } = await get(path, sent);
      expect([path, status, text]).toEqual([path, 200, expect.stringContaining('Past incidents')]);
      expect([path, (await get(path, { ...sent, method: 'POST' })).status]).toEqual([path, 405]);
    }
  },
);

test("the subscription routes answer on both hosts, and the panel's keeps the rest", async () => {
  for (const sent of [{ host }, { host: 'kogut.acme.test' }]) {
    const { headers, text } = await get('/status/unsubscribe?token=x', { ...sent, method: 'POST' });
    expect(headers['x-robots-tag']).toBe('noindex');
    expect(text).toContain('Acme');
  }
  const panel = { host: 'kogut.acme.test' };
  expect((await get('/api/v1/auth/me', panel)).status).toBe(401);
  expect((await get('/sign-in', panel)).status).toBe(inject('serverless') ? 200 : 501);
  expect((await get('/status/', panel)).status).toBe(200);
  expect((await get('/status/incidents/nothing', panel)).status).toBe(404);
});

test('the page is compressed, cacheable and revalidated, and runs no script', async () => {
  const { headers, text } = await get('/status', { 'accept-encoding': 'br, gzip' });
  expect(headers['content-encoding']).toBe('gzip');
  expect(headers['cache-control']).toMatch(/s-maxage=2, stale-if-error=\d+/);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; style-src 'sha256-/);
  expect(text).toMatch(/^<!doctype html>(?!.*<script)/);
  expect(
    (await get('/status', { 'accept-encoding': 'gzip;q=0' })).headers['content-encoding'],
  ).toBeUndefined();
  expect(await get('/status', { method: 'HEAD' })).toMatchObject({ status: 200, text: '' });
  // The page names the minute, which may turn between two requests.
  await expect
    .poll(async () => get('/status', { 'if-none-match': `"other", ${(await get('/status')).headers.etag}` }))
    .toMatchObject({ status: 304, text: '' });
});

test('an SVG logo is served in a sandbox', async () => {
  const { headers, text } = await get(saved.logo, { host });
  expect([text, headers['content-type']]).toEqual([SVG, 'image/svg+xml']);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none';.* sandbox$/);
});

test('without a worker the page does not say that all is well', async () => {
  expect((await get('/status')).text).toMatch(/status is unknown.*monitoring is not running/);
  expect((await get('/status/badge.svg')).text).toContain('status: unknown');
});
