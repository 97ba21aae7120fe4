import { expect, test } from 'vitest';
import { createAuthority, createCertificate } from '../support/certificates';
import { answer, check, probeOf, serve } from './support';

const root = createAuthority();
const ca = root.cert;
const issuer = createAuthority({ issuer: root, to: 1000 });
const leaf = createCertificate({ issuer });

async function checkChain(chain, fields = { ca }) {
  const server = await serve(answer(200), { chain });
  return { ...(await check(server.url, fields)), requests: server.requests };
}

test('a private CA is trusted, and the expiry reported', async () => {
  const result = await checkChain([leaf, issuer]);
  const { issued, expires } = leaf;
  expect(result).toMatchObject({ status: 'up', timings: { tls: expect.any(Number) } });
  expect(result.expiry).toEqual({ kind: 'certificate', subject: '127.0.0.1', issued, expires });
});

test('an intermediate can be the private CA', async () => {
  expect((await checkChain([leaf], { ca: issuer.cert })).status).toBe('up');
});

test.each([
  ['an unknown authority', () => [leaf, issuer, root], {}, 'not trusted'],
  ['a missing intermediate', () => [leaf], { ca }, 'lacks its intermediate'],
  ['a self-signed certificate', () => [createCertificate()], {}, 'self-signed'],
  ['another name', () => [createCertificate({ issuer: root, hosts: ['a.test'] })], { ca }, 'is for a.test'],
  ['a future certificate', () => [createCertificate({ issuer: root, from: 1 })], { ca }, 'not valid yet'],
])('%s is down and is sent nothing, unless verification is off', async (_what, create, fields, detail) => {
  const chain = create();
  expect(await checkChain(chain, fields)).toMatchObject({
    status: 'down',
    failedAt: 'tls',
    detail: expect.stringContaining(detail),
    requests: [],
  });
  const unverified = await checkChain(chain, { ...fields, verifyTls: false });
  expect(unverified).toMatchObject({ status: 'up', expiry: { expires: chain[0].expires } });
});

test('an expired certificate is down, with its date', async () => {
  const expired = createCertificate({ issuer, to: -1 });
  expect(await checkChain([expired, issuer])).toMatchObject({
    status: 'down',
    detail: expect.stringContaining(`expired on ${new Date(expired.expires).toISOString().slice(0, 10)}`),
    expiry: { expires: expired.expires },
  });
});

test.each([
  [5, 'up'],
  [-1, 'down'],
])('an intermediate that ends in %i days is the expiry', async (to, status) => {
  const early = createAuthority({ issuer: root, to });
  const result = await checkChain([createCertificate({ issuer: early }), early]);
  expect(result).toMatchObject({ status, expiry: { expires: early.expires } });
});

test.each([-1, 3])('an old root that ends in %i days is not on the verified path', async (to) => {
  const oldRoot = createAuthority({ to });
  const crossSigned = createAuthority({ name: root.name, key: root.key, issuer: oldRoot, to });
  const result = await checkChain([leaf, issuer, crossSigned, oldRoot], { ca: oldRoot.cert + ca });
  expect(result).toMatchObject({ status: 'up', expiry: { expires: leaf.expires } });
});

test('an expired copy of the intermediate is not on it either', async () => {
  const stale = createAuthority({ name: issuer.name, key: issuer.key, issuer: root, to: -1 });
  expect(await checkChain([leaf, stale, issuer])).toMatchObject({
    status: 'up',
    expiry: { expires: leaf.expires },
  });
});

test('a renewed certificate is seen on the next run', async () => {
  const old = createCertificate({ issuer, to: 2 });
  const server = await serve(answer(200), { chain: [old, issuer] });
  const probe = probeOf(server.url, { ca });
  expect((await probe()).expiry.expires).toBe(old.expires);
  server.present([leaf, issuer]);
  expect((await probe()).expiry.expires).toBe(leaf.expires);
});

test.each(['127.0.0.1', 'localhost'])('the certificate of each hop is watched: %s', async (subject) => {
  const expiring = createCertificate({ issuer, to: 2 });
  const chainOf = (host) => [host === subject ? expiring : leaf, issuer];
  const last = await serve(answer(200), { chain: chainOf('localhost') });
  const location = `https://localhost:${last.port}`;
  const first = await serve(answer(302, { location }), { chain: chainOf('127.0.0.1') });
  const result = await check(first.url, { ca, expect: [{ finalUrl: location }] });
  expect(result).toMatchObject({ status: 'up', expiry: { subject, expires: expiring.expires } });
});

test('a Host header is the name that is asked for and verified', async () => {
  const chain = [createCertificate({ issuer: root, hosts: ['shop.test'] })];
  const server = await serve((request, response) => response.end(request.socket.servername), { chain });
  const fields = { ca, headers: { Host: 'shop.test' }, expect: [{ bodyContains: 'shop.test' }] };
  expect(await check(server.url, fields)).toMatchObject({ status: 'up', expiry: { subject: 'shop.test' } });
});

test('https to a plain port says so', async () => {
  const { port } = await serve();
  expect((await check(`https://127.0.0.1:${port}`)).detail).toBe(`127.0.0.1:${port} does not speak TLS`);
});
