import { expect, test } from 'vitest';
import { pruneSignInLimits, spendSignInAttempt } from '@/lib/access/sign-in-limit';
import { db } from '@/lib/platform/database/client';
import { requestFrom } from '../platform/requests';
import { useDatabase } from '../support/database';

useDatabase({ perTest: true });

const attempt = (address) =>
  spendSignInAttempt(requestFrom(address)).then(
    () => 'allowed',
    ({ status }) => status,
  );

const setDebt = (seconds) =>
  db().$client`update sign_in_limits set full_at = now() + ${seconds}::int * interval '1 s'`;

test('ten attempts at once are allowed, and then one for each second that passes', async () => {
  const started = performance.now();
  const answers = await Promise.all(Array.from({ length: 30 }, () => attempt('203.0.113.1')));
  const regained = Math.floor((performance.now() - started) / 1000);
  const allowed = answers.filter((answer) => answer === 'allowed').length;
  expect(allowed).toBeGreaterThanOrEqual(10);
  expect(allowed).toBeLessThanOrEqual(10 + regained);

  await setDebt(9);
  expect(await attempt('203.0.113.1')).toBe('allowed');
});

test('an IPv4 address in either form, or an IPv6 /64, is one sender', async () => {
  await attempt('203.0.113.1');
  await attempt('2001:db8:0:1::1');
  await setDebt(3600);
  const addresses = ['::ffff:203.0.113.1', '2001:db8:0:1:ffff::2', '203.0.113.2', '2001:db8:0:2::1'];
  expect(await Promise.all(addresses.map(attempt))).toEqual([429, 429, 'allowed', 'allowed']);
});

test('pruning forgets only allowances that are full again', async () => {
  await attempt('203.0.113.1');
  await setDebt(3600);
  await db().$client`insert into sign_in_limits values ('203.0.113.2', now() - interval '1 s')`;
  await pruneSignInLimits();
  expect([...(await db().$client`select address from sign_in_limits`)]).toEqual([{ address: '203.0.113.1' }]);
});
