import { afterEach, beforeEach, expect, test } from 'vitest';
import { setClock } from '@/lib/platform/clock';
import { DAY, HOUR } from '@/lib/platform/duration';
import { expiryWarningAt } from '@/lib/probes/expiry';
import { stopClockAt } from '../support/clock';
import { registration, run, startRegistry } from './kind-support';

const START = Date.parse('2030-01-01T00:00:00Z');
const LATER = START + 100 * DAY;
const ACME = '/test/domain/acme.test';
let registry, clock;

beforeEach(async () => {
  clock = stopClockAt(START);
  registry = await startRegistry({ [ACME]: registration(LATER) });
  return registry.stop;
});
afterEach(() => setClock(null));

const asked = (path) => registry.requests.filter(({ url }) => url === path).length;

test('a registration gives its expiry, and a warning 30 days ahead', async () => {
  const result = await run('domain', 'https://shop.acme.test/');
  expect(result).toMatchObject({
    status: 'up',
    latencyMs: null,
    detail: 'acme.test is registered until 2030-04-11 00:00 UTC',
    expiry: { kind: 'domain', subject: 'acme.test', expires: LATER },
  });
  expect(expiryWarningAt(result.expiry)).toBe(LATER - 30 * DAY);
  expect(registry.requests.at(-1).headers.accept).toContain('application/rdap+json');
});

test.each([
  ['www.acme.com.br', '/br/domain/acme.com.br'],
  ['acme.co.uk', '/co.uk/domain/acme.co.uk'],
  ['münchen.test', '/test/domain/xn--mnchen-3ya.test'],
])('%s is found by its registry', async (domain, path) => {
  registry.routes[path] = registration(LATER);
  expect((await run('domain', domain)).status).toBe('up');
});

test('a redirect is followed', async () => {
  registry.routes[ACME] = (response) => response.writeHead(302, { location: '/elsewhere' }).end();
  registry.routes['/elsewhere'] = registration(LATER);
  expect((await run('domain', 'acme.test')).status).toBe('up');
});

test.each([
  [registration(START - DAY), 'acme.test expired on 2029-12-31 00:00 UTC'],
  [registration(LATER, { status: ['Redemption Period'] }), 'out of service: redemption period'],
])('a lapsed domain is down', async (answer, detail) => {
  registry.routes[ACME] = answer;
  expect(await run('domain', 'acme.test')).toMatchObject({
    status: 'down',
    detail: expect.stringContaining(detail),
  });
});

test.each([
  ['acme.de', undefined, 'No RDAP service is listed for .de'],
  ['com.br', undefined, 'is a public suffix'],
  ['acme.test', undefined, 'has no record of acme.test'],
  ['acme.test', { events: [{ eventAction: 'expiration' }] }, 'publishes no expiry date'],
  ['acme.test', (response) => response.writeHead(503).end(), 'answered 503'],
  ['acme.test', (response) => response.end('<html>'), 'did not answer in JSON'],
  ['acme.test', (response) => response.destroy(), 'Connection closed'],
  ['acme.test', (response) => response.writeHead(301, { location: ACME }).end(), 'Too many redirects'],
])('%s is unknown, never down (%#)', async (domain, answer, detail) => {
  registry.routes[ACME] = answer;
  expect(await run('domain', domain)).toMatchObject({
    status: 'unknown',
    detail: expect.stringContaining(detail),
  });
});

test('a registry that answers 429 is left alone for as long as it asks', async () => {
  registry.routes[ACME] = (response) => response.writeHead(429, { 'retry-after': '7200' }).end();
  expect((await run('domain', 'acme.test')).status).toBe('unknown');
  registry.routes[ACME] = registration(LATER);
  clock.advance(HOUR);
  expect([(await run('domain', 'acme.test')).status, asked(ACME)]).toEqual(['unknown', 1]);
  clock.advance(HOUR);
  expect((await run('domain', 'acme.test')).status).toBe('up');
});

test('the list of registries is read once a day, and an old one outlasts an outage', async () => {
  await Promise.all([run('domain', 'acme.test'), run('domain', 'acme.de')]);
  await run('domain', 'acme.test');
  expect(asked('/dns.json')).toBe(1);
  clock.advance(DAY);
  delete registry.routes['/dns.json'];
  expect([(await run('domain', 'acme.test')).status, asked('/dns.json')]).toEqual(['up', 2]);
});
