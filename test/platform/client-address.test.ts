import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { clientOf } from '@/lib/platform/http/client-address';
import { serverSetting } from '@/lib/platform/server-settings';
import { useDatabase } from '../support/database';
import { requestFrom } from './requests';

const clientAddress = async (request) => (await clientOf(request)).address;

useDatabase();
beforeAll(() =>
  serverSetting.write(db(), { trustedProxies: ['10.0.0.0/8', 'fd00::/8', '::ffff:192.0.2.7'] }),
);
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['203.0.113.1', '', '203.0.113.1'],
  ['::ffff:203.0.113.1', '', '203.0.113.1'],
  ['2001:DB8:0::1%eth0', '', '2001:db8::1'],
  ['203.0.113.1', '198.51.100.1', '203.0.113.1'],
  ['10.0.0.2', '198.51.100.1', '198.51.100.1'],
  ['::ffff:10.0.0.2', '198.51.100.1:51234', '198.51.100.1'],
  ['fd00::2', '[2001:db8::1]:443', '2001:db8::1'],
  ['192.0.2.7', '::ffff:198.51.100.1', '198.51.100.1'],
  ['10.0.0.2', '203.0.113.9, 198.51.100.1, 10.0.0.3', '198.51.100.1'],
  ['10.0.0.2', '10.0.0.4,10.0.0.3', '10.0.0.4'],
  ['10.0.0.2', '203.0.113.9, unknown', '10.0.0.2'],
  ['10.0.0.2', '12345', '10.0.0.2'],
])('peer %s forwarding "%s" is %s', async (peer, forwarded, expected) => {
  expect(await clientAddress(requestFrom(peer, { 'x-forwarded-for': forwarded }))).toBe(expected);
});

test('X-Real-IP counts from a trusted proxy that sends no X-Forwarded-For', async () => {
  const real = { 'x-real-ip': '198.51.100.1' };
  expect(await clientAddress(requestFrom('10.0.0.2', real))).toBe('198.51.100.1');
  expect(await clientAddress(requestFrom('203.0.113.1', real))).toBe('203.0.113.1');
  expect(await clientAddress(requestFrom('10.0.0.2', { ...real, 'x-forwarded-for': '203.0.113.9' }))).toBe(
    '203.0.113.9',
  );
});

test("without the front no header is believed, except Vercel's on Vercel", async () => {
  const headers = {
    'x-kogut-peer': '10.0.0.2',
    'x-forwarded-for': '203.0.113.9',
    'x-real-ip': '203.0.113.9',
    'x-vercel-forwarded-for': '198.51.100.1',
  };
  const request = new Request('http://localhost/', { headers });
  expect(await clientAddress(request)).toBeNull();
  vi.stubEnv('VERCEL', '1');
  expect(await clientAddress(request)).toBe('198.51.100.1');
});
