import { expect, test } from 'vitest';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { answer, check, probeOf, serve, serveRaw } from './support';

test('a passing try has its timings, and each uses a new connection', async () => {
  const ports = new Set();
  const server = await serve((request, response) =>
    response.end(String(ports.add(request.socket.remotePort))),
  );
  const probe = probeOf(`localhost:${server.port}`);
  const [result] = [await probe(), await probe()];
  expect(result).toMatchObject({ status: 'up', detail: '200 OK' });
  expect(Object.keys(result.timings)).toEqual(['dns', 'connect', 'wait', 'transfer']);
  expect(Object.values(result.timings).reduce((sum, ms) => sum + ms)).toBeCloseTo(result.latencyMs, 1);
  expect(ports.size).toBe(2);
});

test('method, headers, body and credentials are sent as given', async () => {
  const server = await serve();
  const headers = { 'user-agent': 'mine', 'X-Name': 'żółw', 'Content-Length': '1', Host: 'acme.test' };
  await check(`http://ops:p%40ss%@127.0.0.1:${server.port}/a?b=c`, {
    method: 'put',
    headers,
    body: '{"ż":1}',
  });
  expect(server.requests[0]).toMatchObject({
    method: 'PUT',
    url: '/a?b=c',
    body: '{"ż":1}',
    headers: {
      host: 'acme.test',
      'user-agent': 'mine',
      'x-name': Buffer.from('żółw').toString('latin1'),
      'content-type': 'application/json',
      authorization: `Basic ${btoa('ops:p@ss%')}`,
    },
  });
});

test.each([
  [{ body: 'a=1&b=2' }, 'POST', 'application/x-www-form-urlencoded', '7'],
  [{ body: '{}', headers: { 'content-type': 'text/x' } }, 'POST', 'text/x', '2'],
  [{ method: 'POST' }, 'POST', undefined, '0'],
  [{ method: 'HEAD' }, 'HEAD', undefined, undefined],
])('defaults for %j', async (fields, ...expected) => {
  const server = await serve();
  expect((await check(server.url, fields)).status).toBe('up');
  const [{ method, headers }] = server.requests;
  expect([method, headers['content-type'], headers['content-length']]).toEqual(expected);
});

test('a stopped server refuses the connection', async () => {
  const server = await serve();
  await server.stop();
  expect(await check(server.url)).toMatchObject({
    status: 'down',
    latencyMs: null,
    failedAt: 'connect',
    address: '127.0.0.1',
    detail: `Connection refused by 127.0.0.1:${server.port}`,
  });
});

const OK = 'HTTP/1.1 200 OK\r\n';

test.each([
  ['', 'down', /closed by .* without an answer/],
  ['SSH-2.0-OpenSSH\r\n', 'down', /not valid HTTP/],
  [`${OK}Content-Length: 10\r\n\r\nhalf`, 'down', /broke off/],
  [`${OK}Transfer-Encoding: chunked\r\n\r\nzz\r\n`, 'down', /broke off/],
  ['HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n', 'down', /got 101/],
  [`${OK}Content-Length: 2\r\n\r\nok and more`, 'up', /200/],
  [`HTTP/1.1 103 Early Hints\r\n\r\n${OK}Content-Length: 0\r\n\r\n`, 'up', /200/],
  ['HTTP/1.0 200 \xff\r\n\r\nuntil the end', 'up', /^200 OK$/],
])('the answer %j is %s', async (bytes, status, detail) => {
  const port = await serveRaw((socket) => socket.end(bytes));
  expect(await check(`127.0.0.1:${port}`)).toMatchObject({ status, detail: expect.stringMatching(detail) });
});

test('large headers are read', async () => {
  expect((await check((await serve(answer(200, { link: 'x'.repeat(60_000) }))).url)).status).toBe('up');
});

test('a silent server is down at the deadline', async () => {
  const { url } = await serve(() => {});
  expect(await check(url, { timeoutMs: 1000 })).toMatchObject({
    status: 'down',
    failedAt: 'wait',
    detail: `Timed out after 1s waiting for an answer from ${new URL(url).host}`,
  });
});

test('a body that drips for ever is down at the deadline, and hung up on', async () => {
  let isClosed = false;
  const { url } = await serve((_request, response) => {
    const drip = setInterval(() => response.write('.'), 20);
    response.on('close', () => (clearInterval(drip), (isClosed = true))).flushHeaders();
  });
  expect(await check(url, { timeoutMs: 1000 })).toMatchObject({ status: 'down', failedAt: 'transfer' });
  await expect.poll(() => isClosed).toBe(true);
});

const message = { method: 'POST', body: 'żółw', timeoutMs: 20_000, allowPrivate: true };

test('sendRequest returns any status, caps the body and follows no redirect', async () => {
  const server = await serve(answer(307, { location: '/next' }, 'x'.repeat(100_000)));
  const reply = await sendRequest({ ...message, url: server.url, headers: { 'x-id': '1' } });
  expect([reply.status, reply.headers.location, reply.body.length]).toEqual([307, '/next', 65_536]);
  expect(server.requests).toMatchObject([{ method: 'POST', body: 'żółw', headers: { 'x-id': '1' } }]);
});

test('sendRequest keeps the status when the body is lost', async () => {
  const port = await serveRaw((socket) => socket.end(`${OK}Content-Length: 10\r\n\r\nhalf`));
  expect((await sendRequest({ ...message, url: `http://127.0.0.1:${port}` })).status).toBe(200);
});

test.each(['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]'])('%s needs allowPrivate', async (host) => {
  const server = await serve();
  const sending = sendRequest({ ...message, url: `http://${host}:${server.port}`, allowPrivate: false });
  await expect(sending).rejects.toMatchObject({ refused: true, message: expect.stringMatching(/private/) });
  expect(server.requests).toEqual([]);
});

test('sendRequest fails without repeating what it was given', async () => {
  const { url } = await serve();
  const sending = sendRequest({ ...message, url: `${url}/secret`, headers: { 'x-id': 'secret\n' } });
  await expect(sending).rejects.toMatchObject({
    name: 'DialError',
    refused: false,
    message: `A header for ${new URL(url).host} has a character that HTTP does not allow`,
  });
});
