import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMailbox } from '@/lib/notify/channels/email/address';
import { readAddress } from '@/lib/status-page/subscribers/address';

test.each([
  [' Ada@Example.TEST\r\n', 'ada@example.test'],
  ['\u200bada @ example.test.\u00a0', 'ada@example.test'],
  ['Ada L <ada+news@example.test>', 'ada+news@example.test'],
  ['mailto:ada@example.test', 'ada@example.test'],
  ['ada＠example.test', 'ada@example.test'],
  ["o'neil@Bücher.test", "o'neil@xn--bcher-kva.test"],
  ['Żaneta@example.test', 'żaneta@example.test'],
])('%j is %s', (typed, address) => expect(readAddress(typed)).toBe(address));

test.each([
  '',
  'ada',
  'ada@example',
  'ada@127.0.0.1',
  'a da@example.test',
  'ada..l@example.test',
  'ada@example.test, bob@example.test',
  'ada@example.test\r\nBcc: bob',
  'ada@exam\nple.test',
  'ada@example.test/path',
  'bob%other.test@example.test',
  '=?utf-8?q?bob?=@example.test',
  `${'a'.repeat(65)}@example.test`,
])('%j is refused', (typed) => expect(readAddress(typed)).toBeNull());

test('whatever is accepted is one mailbox, and reads the same again', () => {
  const piece = fc.string({ unit: fc.constantFrom(...'abcdeZż.+- <>",;@\r\n\0İ'), maxLength: 4 });
  const accepted = fc
    .tuple(piece, piece, piece)
    .map(([local, domain, end]) => readAddress(`${local}@${domain}.test${end}`))
    .filter(Boolean);
  fc.assert(
    fc.property(accepted, (address) => {
      expect(readMailbox(address)).toEqual({ name: '', address });
      expect(readAddress(address)).toBe(address);
    }),
    { seed: 4 },
  );
});
