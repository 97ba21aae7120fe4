import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOfAddress, refusalOfHost } from '@/lib/probes/dial/guard';

const open = { allowPrivate: true };
const closed = { allowPrivate: false };

test.each([
  ['169.254.169.254', 'metadata'],
  ['100.100.100.200', 'metadata'],
  ['168.63.129.16', 'metadata'],
  ['192.0.0.192', 'metadata'],
  ['FD00:0EC2:0:0:0:0:0:254', 'metadata'],
  ['fd20:ce::254', 'metadata'],
  ['169.254.0.1', 'link-local'],
  ['fe80::1%eth0', 'link-local'],
  ['0.0.0.0', 'unspecified'],
  ['::', 'unspecified'],
  ['224.0.0.1', 'multicast'],
  ['ff02::1', 'multicast'],
  ['255.255.255.255', 'broadcast'],
])('%s is always refused as %s', (address, reason) => {
  expect(refusalOfAddress(address, open)).toContain(reason);
});

test.each([
  '127.0.0.1',
  '::1',
  '10.0.0.2',
  '172.16.0.1',
  '192.168.1.1',
  '100.64.0.1',
  'fd12::1',
  '198.18.0.1',
])('%s needs allowPrivate', (address) => {
  expect(refusalOfAddress(address, open)).toBeNull();
  expect(refusalOfAddress(address, closed)).toBe('a private address');
});

test.each(['93.184.216.34', '2606:2800:220:1::1'])('%s is public', (address) => {
  expect(refusalOfAddress(address, closed)).toBeNull();
});

test('an IPv4 address is judged the same in each of its IPv6 forms', () => {
  const special = fc.constantFrom('169.254.169.254', '100.100.100.200', '127.0.0.1', '10.0.0.2');
  const property = fc.property(fc.oneof(fc.ipV4(), special), fc.constantFrom(open, closed), (ip, policy) => {
    fc.pre(!ip.startsWith('0.0.0.'));
    const hex = (flip) =>
      Buffer.from(ip.split('.').map((byte) => byte ^ flip))
        .toString('hex')
        .replace(/^..../, '$&:');
    const prefixes = ['::', '::ffff:', '::ffff:0:', '64:ff9b::', '64:ff9b:1::'];
    const forms = [`::ffff:${ip}`, `2002:${hex(0)}::1`, `2001:0:1:1:0:1:${hex(255)}`];
    for (const form of [...forms, ...prefixes.map((prefix) => prefix + hex(0))]) {
      expect(refusalOfAddress(form, policy), form).toBe(refusalOfAddress(ip, policy));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a host is judged without DNS where it can be', () => {
  expect(refusalOfHost('[::ffff:a9fe:a9fe]', open)).toContain('metadata');
  expect(refusalOfHost('metadata.google.internal.', open)).toContain('metadata');
  expect(refusalOfHost('acme.test', closed)).toBeNull();
});
