import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createProbe } from '@/lib/probes/create-probe';
import { httpFields } from '@/lib/probes/http/fields';
import { startTlsServer } from '../support/certificates';
import { startServer } from '../support/servers';

export function parse(target, fields = {}) {
  return httpFields.parse({ kind: 'http', target, ...fields });
}

export function probeOf(target, fields) {
  return createProbe(parse(target, fields), { defaultTimeoutMs: 20_000 });
}

export function check(target, fields) {
  return probeOf(target, fields)();
}

export function answer(status, headers = {}, body = '') {
  return (_request, response) => response.writeHead(status, headers).end(body);
}

/** A server for one test, which records its requests. With `chain` it speaks TLS. */
export async function serve(handler = answer(200), { host, chain } = {}) {
  const requests = [];
  const record = async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    handler(request, response);
  };
  const server = await (chain ? startTlsServer(chain, record) : startServer(record, host));
  onTestFinished(server.stop);
  return { ...server, requests };
}

/** A TCP server for one test, which calls `respond` at the first bytes. Returns its port. */
export async function serveRaw(respond) {
  const server = createServer((socket) => socket.on('error', () => {}).once('data', () => respond(socket)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}
