import { expect, test } from 'vitest';
import { killAtRandom } from '@/bench/faults/kills';

test('six kills of web, the worker and PostgreSQL lose no data, incident or message, and double none', async () => {
  expect(await killAtRandom({ kills: 6, seed: 1, say: () => {} })).toEqual([]);
}, 400_000);
