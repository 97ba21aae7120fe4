import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { publicOf } from '../status-page/public/support';
import { useKogut } from '../support/kogut';
import { ROOT } from '../support/process';

const { get, until, write } = publicOf(useKogut({ worker: false }));
const built = (name) => readFileSync(join(ROOT, 'public/client', name), 'utf8');

test('the tracker is at most 1,100 bytes gzipped, and the vitals script credits its library', () => {
  expect(gzipSync(built('b.js')).length).toBeLessThanOrEqual(1100);
  expect(built('v.js')).toMatch(/^\/\*!.*web-vitals.*apache/);
});

test.each([
  ['/b.js', 'b.js'],
  ['/script.js?v=2', 'b.js'],
  ['/v.js', 'v.js'],
])('any site may load %s, keep it and revalidate it', async (path, file) => {
  const { status, headers, text } = await get(path, { 'accept-encoding': 'gzip' });
  expect([status, text]).toEqual([200, built(file)]);
  expect(headers).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'content-encoding': 'gzip',
    'access-control-allow-origin': '*',
    'cross-origin-resource-policy': 'cross-origin',
    'cache-control': expect.stringContaining('public, max-age=3600'),
  });
  expect(await get(path, { 'if-none-match': headers.etag })).toMatchObject({ status: 304, text: '' });
  expect(await get(path, { method: 'HEAD' })).toMatchObject({ status: 200, text: '' });
  expect((await get(path, { method: 'POST' })).status).toBe(inject('serverless') ? 405 : 501);
});

test('the status domain has no tracker', async () => {
  const host = 'status.acme.test';
  await write('PUT', 'status-page', { domain: host });
  await until('/b.js', ({ text }) => expect(text).toContain('Past incidents'), { host });
  expect((await get('/b.js', { host: 'kogut.acme.test' })).text).toBe(built('b.js'));
});
