import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { checkInput } from '@/lib/checks/input';
import { DAY } from '@/lib/platform/duration';
import { expiryWarningAt } from '@/lib/probes/expiry';
import { httpFields } from '@/lib/probes/http/fields';
import { parseJsonPath, valueAt } from '@/lib/probes/http/json-path';
import { endpointOf, guessKind, suggestNames } from '@/lib/probes/kinds';
import { createAuthority } from '../support/certificates';
import { parse } from './support';

test.each([
  ['münchen.test', 'https://xn--mnchen-3ya.test/'],
  ['HTTPS://Acme.Test ', 'https://acme.test/'],
  ['acme.test/a b?q=1#top', 'https://acme.test/a%20b?q=1'],
  ['//acme.test', 'https://acme.test/'],
  ['acme.test:443', 'https://acme.test/'],
  ['acme.test:8443', 'https://acme.test:8443/'],
  ['acme.test:80', 'http://acme.test/'],
  ['acme.test:8080/up', 'http://acme.test:8080/up'],
  ['LocalHost', 'http://localhost/'],
  ['my_api:3000', 'http://my_api:3000/'],
  ['10.0.0.2', 'http://10.0.0.2/'],
  ['::1', 'http://[::1]/'],
  ['ops:p@ss@acme.test', 'https://ops:p%40ss@acme.test/'],
  ['acme.test/?next=http://b.test', 'https://acme.test/?next=http://b.test'],
])('%j is read as %s', (typed, target) => {
  expect(parse(typed).target).toBe(target);
});

test('a parsed target parses to itself', () => {
  const typed = fc.oneof(fc.string(), fc.webUrl({ withQueryParameters: true, withFragments: true }));
  const property = fc.property(typed, (target) => {
    const { data } = httpFields.safeParse({ kind: 'http', target });
    if (data) expect(httpFields.parse(data)).toEqual(data);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [{ target: 'ftp://acme.test' }, 'target'],
  [{ target: 'two words' }, 'target'],
  [{ target: '/health' }, 'target'],
  [{ target: 'https//acme.test' }, 'target'],
  [{ target: 'acme.test:99999' }, 'target'],
  [{ target: 'http://169.254.169.254/' }, 'target'],
  [{ target: 'http://0xa9fea9fe/' }, 'target'],
  [{ target: 'http://[fe80::1]/' }, 'target'],
  [{ target: 'https://acme.test/?token=********x' }, 'target'],
  [{ headers: { 'X-A': 'a\r\nX-B: b' } }, 'headers.X-A'],
  [{ headers: { 'X-A': 'Bearer ********' } }, 'headers.X-A'],
  [{ headers: { 'X A': 'a' } }, 'headers'],
  [{ headers: { 'X-A': 'a', 'x-a': 'b' } }, 'headers.x-a'],
  [{ body: 'a\0' }, 'body'],
  [{ ca: 'not a certificate' }, 'ca'],
  [{ target: '10.0.0.2', ipFamily: 6 }, 'ipFamily'],
  [{ method: 'head', expect: [{ bodyContains: 'ok' }] }, 'method'],
  [{ followRedirects: false, expect: [{ finalUrl: 'id.acme.test' }] }, 'expect.0.finalUrl'],
  [{ expect: [{ status: 'ok' }] }, 'expect.0.status'],
  [{ expect: [{ status: '299-200' }] }, 'expect.0.status'],
  [{ expect: [{ status: 20 }] }, 'expect.0.status'],
  [{ expect: [{ equals: 1 }] }, 'expect.0.equals'],
  [{ expect: [{ json: 'a[' }] }, 'expect.0.json'],
  [{ expect: [{ json: 'a', header: 'b', equals: 1 }] }, 'expect.0.header'],
  [{ expect: [{ json: 'a', equals: 1, above: 0 }] }, 'expect.0.equals'],
  [{ expect: [{ json: 'a', above: 2, below: 1 }] }, 'expect.0.below'],
  [{ expect: [{ bodyContains: 'no error', bodyNotContains: 'error' }] }, 'expect.0.bodyNotContains'],
])('%j is refused at %s', (fields, path) => {
  const body = { kind: 'http', name: 'n', service: 's', target: 'acme.test', ...fields };
  expect(checkInput.safeParse(body).error?.issues.map((issue) => issue.path.join('.'))).toEqual([path]);
});

test('a pasted CA is mended, and a damaged one or a key refused', () => {
  const { cert, key } = createAuthority();
  for (const end of ['\r\n', ' ', '\\n']) {
    expect(parse('acme.test', { ca: `\uFEFFOur CA\n${cert.replaceAll('\n', end)}` }).ca).toBe(cert);
  }
  expect(() => parse('acme.test', { ca: cert.split('\n').toSpliced(2, 1).join('\n') })).toThrow('whole PEM');
  expect(() => parse('acme.test', { ca: cert + key })).toThrow('private key');
});

test('every field has a title and a description for forms', () => {
  const { kind: _kind, ...fields } = z.toJSONSchema(httpFields, { io: 'input' }).properties;
  const undescribed = Object.entries(fields).filter(([, field]) => !field.title || !field.description);
  expect(undescribed).toEqual([]);
});

test('any key can be reached by a JSON path', () => {
  const key = fc.string().filter((text) => !text.includes('"'));
  const property = fc.property(fc.array(key, { maxLength: 4 }), (keys) => {
    const document = keys.reduceRight((inner, name) => ({ [name]: inner }), 7);
    expect(valueAt(document, parseJsonPath(`$${keys.map((name) => `["${name}"]`).join('')}`))).toBe(7);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['https://api.acme.test/health', 'api.acme.test/health', 'api.acme.test'],
  ['acme.test', 'acme.test', 'acme.test'],
  ['localhost:3000/', 'localhost:3000', 'localhost:3000'],
  ['https://u:pw@acme.test/hooks/Zx81kQ0pLm42/run?key=1', 'acme.test/hooks', 'acme.test'],
])('names for %s', (typed, name, service) => {
  expect(suggestNames(typed)).toEqual({ name, service });
});

test('text that is no target has no kind and no names', () => {
  expect([guessKind('my shop'), suggestNames('')]).toEqual([null, null]);
});

test('the endpoint has the default port', () => {
  expect(endpointOf(parse('acme.test/health'))).toEqual({ host: 'acme.test', port: 443 });
  expect(endpointOf(parse('[::1]:8080'))).toEqual({ host: '::1', port: 8080 });
});

test('expiry warns 14 days ahead, or with a third of a short life left', () => {
  expect(expiryWarningAt({ issued: 0, expires: 90 * DAY })).toBe(76 * DAY);
  expect(expiryWarningAt({ issued: 0, expires: 6 * DAY })).toBe(4 * DAY);
  expect(expiryWarningAt({ issued: null, expires: 20 * DAY })).toBe(6 * DAY);
});
