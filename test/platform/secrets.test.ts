import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { seal, unseal } from '@/lib/platform/secrets';

beforeEach(() => void vi.stubEnv('KOGUT_SECRET', 'the first secret'));
afterEach(() => vi.unstubAllEnvs());

test('any JSON value comes back from being sealed', () => {
  fc.assert(
    fc.property(fc.json(), (json) => {
      const value = JSON.parse(json);
      expect(JSON.stringify(unseal(seal(value)))).toBe(JSON.stringify(value));
    }),
    { seed: 7 },
  );
});

test('a sealed value shows nothing, not even that it equals another', () => {
  expect(Buffer.from(seal('hunter2'), 'base64').includes('hunter2')).toBe(false);
  expect(seal('hunter2')).not.toBe(seal('hunter2'));
});

test('a changed bit after the version byte, or another secret, opens nothing', () => {
  const sealed = seal('hunter2');
  const bytes = Buffer.from(sealed, 'base64');
  for (let index = 1; index < bytes.length; index++) {
    const changed = Buffer.from(bytes);
    changed[index] ^= 1;
    expect(() => unseal(changed.toString('base64'))).toThrow();
  }
  vi.stubEnv('KOGUT_SECRET', 'the second secret');
  expect(() => unseal(sealed)).toThrow();
});
