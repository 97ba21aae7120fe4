import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runOnce } from '@/lib/checks/engine/run-once';
import { applyEdit, applyRun, blankState } from '@/lib/checks/state';
import { DAY } from '@/lib/platform/duration';
import { runOf } from './support';

const SEED = { seed: 2027, numRuns: 300 };
const anyStatus = fc.constantFrom('up', 'degraded', 'down', 'unknown');
const after = (...runs) => runs.reduce((state, run) => applyRun(state, run).state, blankState('pending', 0));
const certificate = (days, subject = 'a.test') => ({
  kind: 'certificate',
  subject,
  issued: -60 * DAY,
  expires: days * DAY,
});

async function tryInTurn(state, statuses, plan = {}) {
  let tries = 0;
  const attempt = async () => ({
    status: statuses[tries],
    latencyMs: tries,
    detail: `try ${++tries}`,
    failedAt: 'connect',
  });
  const defaults = { retries: 2, awaitRetry: async () => true, suspectsOwnNetwork: async () => false };
  return { run: await runOnce({ state, attempt, ...defaults, ...plan }), tries };
}

test('changes are exactly the differences between one run and the next', () => {
  const step = fc.record({ status: anyStatus, days: fc.option(fc.integer({ min: 1, max: 30 })) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      let state = blankState('pending', 0);
      steps.forEach(({ status, days }, ts) => {
        const next = applyRun(state, runOf(status, { ts, expiry: days ? certificate(days) : undefined }));
        const subjects = [
          status !== state.status && 'check',
          next.state.expiring !== state.expiring && 'certificate',
        ];
        expect(next.changes.map(({ subject }) => subject)).toEqual(subjects.filter(Boolean));
        expect(next.state).toMatchObject({
          status,
          statusSince: status === state.status ? state.statusSince : ts,
          known: steps.slice(0, ts + 1).findLast((each) => each.status !== 'unknown')?.status ?? null,
        });
        if (days) expect(next.state.expiring).toBe(days <= 14);
        state = next.state;
      });
    }),
    SEED,
  );
});

test('a run counts by its last try, and changes the state only when every try disagrees with it', async () => {
  const tries = fc.array(anyStatus, { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('up', 'degraded', 'down'),
      tries,
      fc.nat(3),
      async (status, statuses, retries) => {
        const { run, tries } = await tryInTurn(after(runOf(status)), statuses, { retries });
        const agreeing = statuses.slice(0, retries + 1).indexOf(status);
        expect(tries).toBe(agreeing === -1 ? retries + 1 : agreeing + 1);
        expect(run).toMatchObject({ status: statuses[tries - 1], latencyMs: tries - 1 });
      },
    ),
    SEED,
  );
});

test.each([
  ['a new check that is healthy', [], ['up'], 1],
  ['a new check that fails', [], ['down', 'down', 'down'], 3],
  ['a recovery', ['down'], ['up', 'up', 'up'], 3],
  ['a recovery after a spell of unknown', ['down', 'unknown'], ['up', 'up', 'up'], 3],
  ['a healthy check after a spell of unknown', ['up', 'unknown'], ['up'], 1],
])('tries for %s', async (_, earlier, statuses, expected) => {
  expect((await tryInTurn(after(...earlier.map((status) => runOf(status))), statuses)).tries).toBe(expected);
});

test('a run that is called off between tries does not count', async () => {
  const outcome = await tryInTurn(after(runOf('up')), ['down'], { awaitRetry: async () => false });
  expect(outcome).toEqual({ run: null, tries: 1 });
});

test('a failed run neither forgets an expiring certificate nor replaces it with that of an earlier hop', () => {
  const seen = runOf('up', { ts: 0, expiry: certificate(5, 'b.test') });
  const expiring = { expiring: true, expiry: { subject: 'b.test' } };
  expect(after(seen, runOf('down', { ts: 1 }))).toMatchObject(expiring);
  expect(after(seen, runOf('down', { ts: 1, expiry: certificate(80) }))).toMatchObject(expiring);
  expect(after(seen, runOf('up', { ts: 1 }))).toMatchObject({ expiring: false, expiry: null });
});

test('an edit keeps the status, and the expiry only at the same endpoint', () => {
  const state = after(runOf('down', { ts: 0, expiry: certificate(5) }));
  const edit = (fields) => applyEdit(state, { at: 9, paused: false, sameEndpoint: true, ...fields }).state;
  expect(edit({})).toEqual({ ...state, ranAt: null });
  expect(edit({ sameEndpoint: false })).toMatchObject({ status: 'down', expiry: null, expiring: false });
  expect(edit({ paused: true })).toMatchObject({ status: 'paused', known: null, expiring: false });
});
