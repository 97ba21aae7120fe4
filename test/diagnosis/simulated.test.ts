import { expect, test } from 'vitest';
import { score } from '@/bench/causes/score';
import { simulate } from '@/bench/simulator/simulate';
import { useKogut } from '../support/kogut';

const kogut = useKogut({ worker: false });

function scoreOf(seed) {
  const baseUrl = kogut.web.nextUrl();
  return score({ baseUrl, headers: { ...kogut.admin.credentials, origin: baseUrl } }, simulate(seed));
}

test('a seed always gives the same recording', () => {
  expect(JSON.stringify(simulate(4))).toBe(JSON.stringify(simulate(4)));
});

// The seeds are those with few spans. `npm run bench -- causes` measures accuracy.
test.each([
  ['network-delay', 2],
  ['hanging-callee', 4],
])('a simulated %s is traced to its culprit', async (fault, seed) => {
  expect(await scoreOf(seed)).toMatchObject({ fault, rank: 1 });
});

test('a busy neighbour and a shifted mix are no cause', async () => {
  expect(await scoreOf(12)).toMatchObject({ fault: 'healthy', suspects: [] });
});
