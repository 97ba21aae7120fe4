import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { BODY_CAP } from '@/lib/probes/http/decode-body';
import { answer, check, serve } from './support';

async function verdict(handler, assertions, fields) {
  const { status, detail } = await check((await serve(handler)).url, { expect: assertions, ...fields });
  return `${status}: ${detail}`;
}

test.each([
  [null, 204, 'up: 204 No Content'],
  [null, 502, 'down: Expected 2xx, got 502'],
  [null, 302, 'down: Expected 2xx, got 302'],
  [200, 201, 'down: Expected 200, got 201'],
  ['4XX', 404, 'up: 404 Not Found'],
  ['200 - 299', 299, 'up: 299'],
  ['2xx, 401', 401, 'up: 401 Unauthorized'],
  ['2xx, 401', 403, 'down: Expected 2xx, 401, got 403'],
])('status %j against %i', async (status, sent, outcome) => {
  expect(await verdict(answer(sent), [{ status, json: null, equals: null, degraded: false }])).toBe(outcome);
});

const document = { db: { ok: true }, load: 0.9, n: '1', none: null, items: [{ id: 1 }, { id: 2 }], 'a.b': 0 };
const healthy = answer(200, { 'X-Queue': '12', 'X-Tag': ['a', 'b'] }, `\uFEFF${JSON.stringify(document)}`);

test.each([
  { json: 'db.ok', equals: true },
  { json: 'load', equals: 0.9 },
  { json: '$.load', above: 0.8, below: 1 },
  { json: 'n', above: 0 },
  { json: 'none' },
  { json: 'items[0].id', equals: 1 },
  { json: 'items.1.id', equals: 2 },
  { json: 'items[-1].id', equals: 2 },
  { json: 'items.length', equals: 2 },
  { json: '["a.b"]', equals: 0 },
  { header: 'x-QUEUE', equals: 12 },
  { header: 'X-Queue', below: 13 },
  { header: 'X-Tag', equals: 'a, b' },
  { status: 200, bodyContains: '"ok":true', bodyNotContains: 'error', responseTimeBelowMs: 60_000 },
  {},
])('%j holds', async (assertion) => {
  expect(await verdict(healthy, [assertion])).toBe('up: 200 OK');
});

test.each([
  [{ json: 'load', equals: 0 }, 'Expected load to be 0, got 0.9'],
  [{ json: 'load', above: 0.9 }, 'Expected load to be above 0.9, got 0.9'],
  [{ json: 'n', equals: 1 }, 'Expected n to be 1, got "1"'],
  [{ json: 'db.ok', equals: 'true' }, 'Expected db.ok to be "true", got true'],
  [{ json: 'db.lag', equals: false }, 'Expected db.lag to be false, but it is missing'],
  [{ json: 'db.constructor' }, 'Expected db.constructor to be present, but it is missing'],
  [{ json: 'none', below: 1 }, 'Expected none to be below 1, got null'],
  [{ json: 'db', equals: true }, 'Expected db to be true, got an object'],
  [{ header: 'constructor' }, 'Expected header constructor to be present, but it is missing'],
  [{ header: 'X-Queue', below: 10 }, 'Expected header X-Queue to be below 10, got "12"'],
  [{ status: 200, bodyContains: 'Load' }, 'Expected the body to contain "Load"'],
  [{ bodyContains: 'db', bodyNotContains: 'load' }, 'Expected the body not to contain "load"'],
])('%j fails', async (assertion, detail) => {
  expect(await verdict(healthy, [assertion])).toBe(`down: ${detail}`);
  expect(await verdict(healthy, [{ ...assertion, degraded: true }])).toBe(`degraded: ${detail}`);
});

test('down outranks degraded, and a wrong status explains the rest', async () => {
  const assertions = [{ bodyContains: 'a', degraded: true }, { bodyContains: 'b' }];
  expect(await verdict(answer(200), assertions)).toBe('down: Expected the body to contain "b"');
  expect(await verdict(answer(500), assertions)).toBe('down: Expected 2xx, got 500');
});

test('a slow answer fails its limit', async () => {
  const slow = (_request, response) => setTimeout(() => response.end(), 20);
  expect(await verdict(slow, [{ responseTimeBelowMs: 5, degraded: true }])).toMatch(
    /^degraded: Expected an answer within 5ms, took \d+ms$/,
  );
});

test('a body that is not JSON says so', async () => {
  expect(await verdict(answer(200, {}, '<html>'), [{ json: 'ok' }])).toContain('the body is not JSON');
});

test('what a server sends cannot make a detail long or unstorable', async () => {
  const body = JSON.stringify({ a: `\0\n${'😀'.repeat(50_000)}`.slice(1) });
  const outcome = await verdict(answer(200, {}, body), [{ json: 'a', equals: 1 }]);
  expect(outcome).toMatch(/^down: [^\p{Cc}\p{Surrogate}]{1,150}$/u);
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['identity', Buffer.from],
])('a %s body is read', async (encoding, compress) => {
  const handler = answer(200, { 'content-encoding': encoding }, compress('żółw'));
  expect(await verdict(handler, [{ bodyContains: 'żółw' }])).toBe('up: 200 OK');
});

test('a body that will not decompress matters only to assertions that read it', async () => {
  const broken = answer(200, { 'content-encoding': 'gzip' }, 'plain');
  expect(await verdict(broken, null)).toBe('up: 200 OK');
  expect(await verdict(broken, [{ bodyNotContains: 'error' }])).toMatch(/^down: .*does not decompress/);
  const unknown = answer(200, { 'content-encoding': 'zstd' }, 'bytes');
  expect(await verdict(unknown, [{ bodyNotContains: 'error' }])).toMatch(/^down: .*cannot read/);
});

test.each([
  ['ISO-8859-2', [0xbf, 0xf3, 0xb3, 0x77], 'żółw'],
  ['"windows-1252"', [0x80, 0x35], '€5'],
  ['utf-16le', [0xff, 0xfe, 0x6f, 0, 0x6b, 0], 'ok'],
  ['nonsense', [0x6f, 0x6b], 'ok'],
])('charset %s is honoured', async (charset, bytes, text) => {
  const handler = answer(200, { 'content-type': `text/html; charset=${charset}` }, Buffer.from(bytes));
  expect(await verdict(handler, [{ bodyContains: text }])).toBe('up: 200 OK');
});

const long = `start${' '.repeat(BODY_CAP)}end`;

test.each([
  ['plain', answer(200, {}, long)],
  ['compressed', answer(200, { 'content-encoding': 'gzip' }, gzipSync(long))],
  ['incompressible', answer(200, { 'content-encoding': 'gzip' }, gzipSync(long, { level: 0 }))],
])('a %s body past the cap gives no silent verdict', async (_kind, handler) => {
  expect(await verdict(handler, null)).toBe('up: 200 OK');
  expect(await verdict(handler, [{ bodyContains: 'start' }])).toBe('up: 200 OK');
  expect(await verdict(handler, [{ bodyContains: 'end' }])).toMatch(/^down: .*first 5 MiB/);
  expect(await verdict(handler, [{ bodyNotContains: 'end' }])).toMatch(/^degraded: Cannot tell.*first 5 MiB/);
  expect(await verdict(handler, [{ bodyNotContains: 'start' }])).toMatch(/^down: Expected the body not/);
  expect(await verdict(handler, [{ json: 'ok' }])).toMatch(/^down: .*first 5 MiB/);
});

test('a body of exactly the cap is whole', async () => {
  expect(await verdict(answer(200, {}, ' '.repeat(BODY_CAP)), [{ bodyNotContains: 'x' }])).toBe('up: 200 OK');
});
