import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { db } from '@/lib/platform/database/client';
import { callWorker, handleCall, startAnsweringCalls } from '@/lib/platform/workers/calls';
import { startPresence } from '@/lib/platform/workers/presence';
import { useDatabase } from '../support/database';

useDatabase();
const parts = [];
afterEach(async () => {
  for (const part of parts.splice(0)) await part.stop();
});

const shout = { name: 'shout', input: z.string(), output: z.string(), timeoutMs: 30_000, mostAtOnce: 1 };

async function startWorker(id, handle) {
  parts.push(await startAnsweringCalls(id, [handleCall(shout, handle)]), await startPresence(id));
}

test('without a worker a call is refused at once', async () => {
  await expect(callWorker(shout, 'hello')).rejects.toMatchObject({
    status: 503,
    message: 'no worker is running',
  });
});

test('one of two workers answers, and nothing is left behind', async () => {
  const handle = vi.fn(async (text) => text.toUpperCase());
  await startWorker('a', handle);
  await startWorker('b', handle);
  expect(await callWorker(shout, 'hello')).toBe('HELLO');
  expect(handle).toHaveBeenCalledOnce();
  expect(await db().$client`select from worker_calls`).toHaveLength(0);
});

test('a call in hand is stored sealed, and a second is told to wait', async () => {
  let finish;
  await startWorker('a', () => new Promise((resolve) => (finish = resolve)));
  const first = callWorker(shout, 'a password');
  await expect.poll(() => finish).toBeDefined();
  expect(JSON.stringify(await db().$client`select * from worker_calls`)).not.toContain('a password');
  await expect(callWorker(shout, 'again')).rejects.toMatchObject({ status: 429 });
  finish('done');
  expect(await first).toBe('done');
});

test("a worker's failure reaches the caller without its text", async () => {
  await startWorker('a', () => Promise.reject(new Error('a password')));
  await expect(callWorker(shout, 'hello')).rejects.toMatchObject({
    status: 500,
    message: 'the worker failed; its log has the cause',
  });
});

test('a call that nobody takes runs out', async () => {
  parts.push(await startPresence('deaf'));
  await expect(callWorker({ ...shout, timeoutMs: 100 }, 'hello')).rejects.toMatchObject({ status: 503 });
});
