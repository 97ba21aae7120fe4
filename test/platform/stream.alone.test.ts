import { setImmediate as settle } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { maxDuration } from '@/app/api/[[...path]]/route';
import { INVALIDATIONS } from '@/lib/platform/live/invalidate';
import { closeStreams, openStream } from '@/lib/platform/live/stream';
import { readStream } from './stream-reader';

vi.mock('@/lib/root/route', () => ({}));
// The feed stands in for the database, whose driver would stall on stopped timers.
const listeners = vi.hoisted(() => new Map());
vi.mock('@/lib/platform/live/events', () => ({
  EVERYTHING: '*',
  async subscribe(topic, listener) {
    listeners.set(topic, listener);
    return { stop: async () => listeners.delete(topic) };
  },
}));

let admitted;
beforeEach(() => {
  admitted = true;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
});
afterEach(() => {
  closeStreams();
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const open = () =>
  openStream(
    { callerId: 'me', projectIds: ['default'], isStillAdmitted: async () => admitted },
    new AbortController().signal,
  );
const announce = (...keys) => listeners.get(INVALIDATIONS)?.({ projectId: 'default', keys });
async function pass(ms) {
  await vi.advanceTimersByTimeAsync(ms);
  await settle();
}

test('the first change goes at once and later ones wait out 500 ms together', async () => {
  const stream = readStream(await open());
  announce('c');
  await pass(0);
  announce('b');
  await pass(499);
  announce('a', 'b');
  expect(stream.batches()).toEqual([['c']]);
  await pass(1);
  expect(stream.batches()).toEqual([['c'], ['a', 'b']]);
});

test('very many keys, or any beside the star, are sent as the star', async () => {
  const stream = readStream(await open());
  announce('a', '*');
  await pass(0);
  for (let n = 0; n < 201; n++) announce(`check:${n}`);
  await pass(500);
  expect(stream.batches()).toEqual([['*'], ['*']]);
});

test('a ping follows 25 idle seconds', async () => {
  const stream = readStream(await open());
  await pass(10_000);
  announce('a');
  await pass(24_999);
  expect(stream.messages()).not.toContain(': ping');
  await pass(1);
  expect(stream.messages().at(-1)).toBe(': ping');
});

test('credentials that lapse unannounced end the stream within a minute', async () => {
  const stream = readStream(await open());
  admitted = false;
  await pass(60_000);
  expect(stream.ended).toBe(true);
});

test('a stream that nobody reads is dropped', async () => {
  await open();
  await pass(100 * 25_000);
  expect([listeners.size, vi.getTimerCount()]).toEqual([0, 0]);
});

test('draining ends every stream and leaves nothing running', async () => {
  const stream = readStream(await open());
  closeStreams();
  await pass(0);
  expect([stream.ended, listeners.size, vi.getTimerCount()]).toEqual([true, 0, 0]);
});

test('a stream ends itself within the duration of its function on Vercel, and only there', async () => {
  const elsewhere = readStream(await open());
  vi.stubEnv('VERCEL', '1');
  const onVercel = readStream(await open());
  await pass((maxDuration - 30) * 1000);
  expect([onVercel.ended, elsewhere.ended]).toEqual([true, false]);
});
