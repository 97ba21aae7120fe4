import dns from 'node:dns/promises';
import net from 'node:net';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { namesToTry, parseResolverFiles } from '@/lib/probes/dial/name-servers';
import { answer, check, serve } from './support';

// A second loopback address stands in for a forbidden one, so that even a broken guard reaches only this test.
const FORBIDDEN = '127.0.0.2';
vi.mock('@/lib/probes/dial/guard', async (original) => {
  const refusal = (host) => (host === '127.0.0.2' ? 'a link-local address' : null);
  return { ...(await original()), refusalOfAddress: refusal, refusalOfHost: refusal };
});

const failure = (code) => Object.assign(new Error(code), { code });
const connect = net.connect;
let zone;

function recordsOf(name, family) {
  const addresses = (zone[name] ?? []).filter((address) => !family || net.isIP(address) === family);
  return addresses.length > 0 ? Promise.resolve(addresses) : Promise.reject(failure('ENOTFOUND'));
}

async function lookUp(name, { family }) {
  return (await recordsOf(name, family)).map((address) => ({ address }));
}

beforeEach(() => {
  zone = {};
  vi.spyOn(dns, 'lookup').mockImplementation(lookUp);
  vi.spyOn(dns, 'resolve4').mockImplementation((name) => recordsOf(name, 4));
  vi.spyOn(dns, 'resolve6').mockImplementation((name) => recordsOf(name, 6));
  vi.spyOn(net, 'connect');
});
afterEach(() => vi.restoreAllMocks());

const dialed = () => net.connect.mock.calls.map(([{ host }]) => host);

test('a name that does not exist is down in DNS', async () => {
  expect(await check('münchen.test')).toMatchObject({
    status: 'down',
    failedAt: 'dns',
    detail: 'DNS has no address for xn--mnchen-3ya.test',
  });
});

test('a forbidden address is refused after DNS, and only a vetted one is dialed', async () => {
  const { port } = await serve();
  zone = { 'bad.test': [FORBIDDEN], 'mixed.test': [FORBIDDEN, '127.0.0.1'] };
  expect((await check(`bad.test:${port}`)).detail).toBe(
    `Refused to connect: bad.test resolves to ${FORBIDDEN}, a link-local address`,
  );
  expect((await check(`mixed.test:${port}`)).status).toBe('up');
  expect(dialed()).toEqual(['127.0.0.1']);
});

test.each([FORBIDDEN, 'hop.test'])('a redirect to %s is refused', async (host) => {
  zone = { 'hop.test': [FORBIDDEN] };
  const server = await serve((...call) =>
    answer(302, { location: `http://${host}:${server.port}` })(...call),
  );
  expect(await check(server.url)).toMatchObject({
    status: 'down',
    failedAt: undefined,
    detail: expect.stringMatching(/^Refused/),
  });
  expect(dialed()).toEqual(['127.0.0.1']);
});

test('a redirect to www. is the same host', async () => {
  zone = { 'shop.test': ['127.0.0.1'], 'www.shop.test': ['127.0.0.1'] };
  const www = await serve();
  const bare = await serve(answer(301, { location: `http://www.shop.test:${www.port}` }));
  expect((await check(`shop.test:${bare.port}`)).status).toBe('up');
});

test.each([
  [4, 6],
  [6, 4],
])('IPv%i works and IPv%i hangs: up, unless the check pins the family', async (working, hanging) => {
  const { port } = await serve();
  zone = { 'both.test': ['::1', '127.0.0.1'] };
  net.connect.mockImplementation(({ host }) =>
    net.isIP(host) === hanging ? new net.Socket() : connect(port, '127.0.0.1'),
  );
  const target = `both.test:${port}`;
  expect((await check(target)).status).toBe('up');
  expect((await check(target, { ipFamily: working })).status).toBe('up');
  expect(await check(target, { ipFamily: hanging, timeoutMs: 300 })).toMatchObject({
    status: 'down',
    failedAt: 'connect',
  });
});

test('running out of files says nothing about the target', async () => {
  net.connect.mockImplementation(() => new net.Socket().destroy(failure('EMFILE')));
  expect((await check((await serve()).url)).status).toBe('unknown');
});

test('names whose DNS hangs hold up no other check', async () => {
  const { port } = await serve();
  zone = { 'quick.test': ['127.0.0.1'], localhost: ['127.0.0.1'] };
  let recover;
  const outage = new Promise((resolve) => (recover = resolve)).then(() =>
    Promise.reject(failure('ETIMEOUT')),
  );
  onTestFinished(() => recover());
  // As in libuv, two lookups that hang leave no thread for a third.
  let hung = 0;
  dns.lookup.mockImplementation((name, options) => {
    if (name.startsWith('dead')) hung++;
    return name.startsWith('dead') || hung >= 2 ? outage : lookUp(name, options);
  });
  dns.resolve4.mockImplementation((name) => (name.startsWith('dead') ? outage : recordsOf(name, 4)));

  const dead = Array.from({ length: 20 }, (_, index) => check(`dead${index}.test`, { timeoutMs: 200 }));
  expect((await Promise.all(dead))[7].detail).toBe('Timed out after 200ms looking up dead7.test');
  for (const host of Object.keys(zone)) expect((await check(`${host}:${port}`)).status).toBe('up');
});

test('direct queries follow the hosts file, the search domains and ndots', () => {
  const hosts = '10.0.0.2 DB db.lan # not-this\n';
  const files = parseResolverFiles(hosts, '# search no.test\nsearch a.test b.test\noptions ndots:2\n');
  expect([files.hostNames.has('db'), files.hostNames.has('not-this')]).toEqual([true, false]);
  expect(namesToTry('api.dev', files)).toEqual(['api.dev.a.test', 'api.dev.b.test', 'api.dev']);
  expect(namesToTry('x.y.test', files)).toEqual(['x.y.test', 'x.y.test.a.test', 'x.y.test.b.test']);
  expect(namesToTry('api.', files)).toEqual(['api.']);
});
