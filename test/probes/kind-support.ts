import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import packet from 'dns-packet';
import { checkInput } from '@/lib/checks/input';
import { validate } from '@/lib/platform/validation';
import { createProbe } from '@/lib/probes/create-probe';
import { startServer } from '../support/servers';

const CONDITIONS = ['status', 'bodyContains', 'bodyNotContains', 'json', 'equals', 'responseTimeBelowMs'];
/** The assertion that clients send with every kind. */
export const NULLS = { ...Object.fromEntries(CONDITIONS.map((name) => [name, null])), degraded: false };

const bodyOf = (kind, target, fields) => ({ name: 'check', service: 'service', kind, target, ...fields });

export function parseKind(kind, target, fields) {
  return checkInput.parse(bodyOf(kind, target, fields));
}

/** Each refusal as `field: message`. */
export function faultsOf(kind, target, fields) {
  const { faults = [] } = validate(checkInput, bodyOf(kind, target, fields));
  return faults.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n');
}

export function run(kind, target, fields) {
  return createProbe(parseKind(kind, target, fields), { defaultTimeoutMs: 20_000 })();
}

/** A loopback TCP server. */
export async function startListener(onConnection = () => {}, port = 0) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    onConnection(socket);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    target: `127.0.0.1:${server.address().port}`,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

const RCODES = { SERVFAIL: 2, NXDOMAIN: 3, REFUSED: 5 };

/**
 * A loopback name server on UDP and TCP. `zone[name]` holds records by type, or an error's name, or `SILENT`.
 * It ignores the next `toLose` datagrams.
 */
export async function startNameServer(zone) {
  function respond({ id, questions }) {
    const [{ name, type }] = questions;
    const entry = zone[name.toLowerCase()] ?? 'NXDOMAIN';
    if (entry === 'SILENT') return null;
    const given = entry[type] ? type : 'CNAME';
    const answers = (entry[given] ?? []).map((data) => ({ name, type: given, ttl: 300, data }));
    return { id, type: 'response', flags: RCODES[entry] ?? 0, questions, answers };
  }
  const tcp = await startListener((socket) =>
    socket.on('data', (query) => socket.write(packet.streamEncode(respond(packet.streamDecode(query))))),
  );
  const udp = createSocket('udp4', (query, { port, address }) => {
    const reply = server.toLose-- > 0 ? null : respond(packet.decode(query));
    if (!reply) return;
    const fits = packet.encodingLength(reply) <= 512;
    udp.send(
      packet.encode(fits ? reply : { ...reply, answers: [], flags: packet.TRUNCATED_RESPONSE }),
      port,
      address,
    );
  });
  await once(udp.bind(tcp.port, '127.0.0.1'), 'listening');
  const server = { ...tcp, toLose: 0, stop: () => (udp.close(), tcp.stop()) };
  return server;
}

export function registration(expires, more = {}) {
  const events = [
    { eventAction: 'registration', eventDate: '2001-01-01T00:00:00Z' },
    { eventAction: 'expiration', eventDate: new Date(expires).toISOString() },
  ];
  return { objectClassName: 'domain', events, ...more };
}

/**
 * IANA's list and the registries in it, on loopback; this process is pointed at it. `routes[path]` is a JSON
 * answer or a handler.
 */
export async function startRegistry(routes) {
  const requests = [];
  const server = await startServer((request, response) => {
    requests.push(request);
    const route = routes[request.url];
    if (typeof route === 'function') route(response);
    else response.writeHead(route ? 200 : 404).end(JSON.stringify(route));
  });
  const filler = Array.from({ length: 3000 }, (_, n) => [[`tld${n}`], [`${server.url}/filler/`]]);
  const listed = ['test', 'br', 'uk', 'co.uk'].map((suffix) => [[suffix], [`${server.url}/${suffix}`]]);
  routes['/dns.json'] = { services: [...filler, ...listed] };
  process.env.KOGUT_RDAP_BOOTSTRAP_URL = `${server.url}/dns.json`;
  return { ...server, routes, requests };
}
