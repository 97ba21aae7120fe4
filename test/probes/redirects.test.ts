import { expect, test } from 'vitest';
import { answer, check, serve } from './support';

function redirectOnce(status, location) {
  return (request, response) => answer(request.url === '/' ? status : 200, { location })(request, response);
}

test.each([
  [301, 'POST', 'GET'],
  [302, 'POST', 'GET'],
  [302, 'PUT', 'PUT'],
  [303, 'PUT', 'GET'],
  [307, 'POST', 'POST'],
  [308, 'POST', 'POST'],
])('%i turns %s into %s', async (status, method, next) => {
  const server = await serve(redirectOnce(status, 'next'));
  expect((await check(server.url, { method, body: '{}' })).status).toBe('up');
  const { headers, ...request } = server.requests[1];
  expect(request).toEqual({ method: next, url: '/next', body: next === 'GET' ? '' : '{}' });
  expect(headers['content-type']).toBe(next === 'GET' ? undefined : 'application/json');
});

test('a location in raw UTF-8 is followed', async () => {
  const server = await serve(redirectOnce(302, Buffer.from('/ż').toString('latin1')));
  await check(server.url, { method: 'HEAD' });
  expect(server.requests[1].url).toBe('/%C5%BC');
});

test('headers and credentials stay with their origin', async () => {
  const other = await serve(answer(401));
  const home = await serve((request, response) => {
    answer(307, { location: request.url === '/' ? `${home.url}/next` : other.url })(request, response);
  });
  const result = await check(`ops:pw@127.0.0.1:${home.port}`, { headers: { 'X-Tenant': 'blue' } });
  expect(home.requests[1].headers).toMatchObject({
    'x-tenant': 'blue',
    authorization: `Basic ${btoa('ops:pw')}`,
  });
  expect(Object.keys(other.requests[0].headers).join()).toBe(
    'host,user-agent,accept,accept-encoding,connection',
  );
  expect(result.detail).toBe(
    `Expected 2xx, got 401 (redirected to ${other.url}, without the check's headers and credentials)`,
  );
});

test('ten redirects are followed, and no more', async () => {
  const { url } = await serve((request, response) => {
    const left = Number(request.url.slice(1));
    answer(left ? 302 : 200, { location: `/${left - 1}` })(request, response);
  });
  expect((await check(`${url}/10`)).status).toBe('up');
  expect((await check(`${url}/11`)).detail).toMatch(/^More than 10 redirects/);
});

test.each(['file:///tmp/a', 'http://['])('a redirect to %s is down', async (location) => {
  const result = await check((await serve(answer(302, { location }))).url);
  expect(result).toMatchObject({ status: 'down', detail: expect.stringContaining('not a web address') });
});

test.each([{ followRedirects: false }, { expect: [{ status: 301 }] }])('%j stays put', async (fields) => {
  const server = await serve(answer(301, { location: '/next' }));
  expect(await check(server.url, fields)).toMatchObject({ status: 'up', detail: '301 Moved Permanently' });
  expect(server.requests).toHaveLength(1);
});

test('ending on another host is degraded, unless finalUrl expects it', async () => {
  const signIn = `http://localhost:${(await serve()).port}`;
  const { url } = await serve(answer(302, { location: `${signIn}/sign-in/start?app=shop&state=1` }));
  expect(await check(url)).toMatchObject({
    status: 'degraded',
    detail: expect.stringContaining(`another host: ${signIn}/sign-in/start.`),
  });
  const statusFor = async (finalUrl) => (await check(url, { expect: [{ finalUrl }] })).status;
  for (const path of ['', '/sign-in', '/sign-in/start/', '/sign-in/start?app=shop']) {
    expect(await statusFor(signIn + path), path).toBe('up');
  }
  for (const elsewhere of [url, `${signIn}/sign`, `${signIn}/?app=blog`]) {
    expect(await statusFor(elsewhere), elsewhere).toBe('down');
  }
});
