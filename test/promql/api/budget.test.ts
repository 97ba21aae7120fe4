import { expect, test } from 'vitest';
import { withBudget } from '@/lib/promql/budget';

/** Queries that hold their samples until they are cancelled. */
function startQueries(count, samples) {
  const stop = new AbortController();
  const state = { running: 0, refused: [] };
  const work = async (budget) => {
    budget.hold(samples);
    state.running++;
    await new Promise((_, reject) =>
      budget.signal.addEventListener('abort', () => reject(new Error('ended'))),
    );
  };
  const all = Array.from({ length: count }, () =>
    withBudget({ signal: AbortSignal.any([stop.signal]) }, work).catch((error) =>
      state.refused.push(error.kind ?? error.status),
    ),
  );
  return { state, stop: () => (stop.abort(), Promise.all(all)) };
}

test('two heavy queries run, sixteen wait, the rest are refused, and quick ones pass them', async () => {
  const heavy = startQueries(20, 3e6);
  await expect.poll(() => heavy.state).toEqual({ running: 2, refused: [503, 503] });
  expect(await withBudget({}, async () => 'quick')).toBe('quick');
  await heavy.stop();
  expect(heavy.state.refused.slice(2)).toEqual(Array(18).fill('canceled'));
});

test('a heavy query that waited runs once a place is free', async () => {
  const heavy = startQueries(2, 3e6);
  await expect.poll(() => heavy.state.running).toBe(2);
  const waiting = startQueries(1, 3e6);
  await withBudget({}, async () => {});
  expect(waiting.state.running).toBe(0);
  await heavy.stop();
  await expect.poll(() => waiting.state.running).toBe(1);
  await waiting.stop();
});

test('a query that computes for ever meets its timeout', async () => {
  const endless = async (budget) => {
    for (;;) await budget.pause();
  };
  await expect(withBudget({ timeoutMs: 20 }, endless)).rejects.toMatchObject({ kind: 'timeout' });
});

test('a query is refused before it takes too many samples', async () => {
  const greedy = async (budget) => [30e6, 30e6].forEach(budget.hold);
  await expect(withBudget({}, greedy)).rejects.toThrow('too many samples');
});
