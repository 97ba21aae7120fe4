import { setTimeout as pause } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { transaction, type Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { maySend, type Caller } from '@/lib/platform/operations/caller';
import { assertWritable } from '@/lib/platform/operations/wrapper';
import { processWide } from '@/lib/platform/process-wide';
import { gate } from './gate';

/** How long a process goes by one reading of a sender's token or key. */
export const TOKEN_TRUSTED_MS = 100;

const readings = processWide(
  'sender-tokens',
  () => new LRUCache<string, { began: number; caller: Promise<Caller | null> }>({ max: 1000 }),
);

function recentCaller(request: Request): Promise<Caller | null> {
  const authorization = request.headers.get('authorization');
  if (authorization === null) return gate.authenticate(request);
  // With the address, since only some paths take a token as a password.
  const key = `${request.url} ${authorization}`;
  const last = readings.get(key);
  if (last && performance.now() - last.began < TOKEN_TRUSTED_MS) return last.caller;
  const reading = { began: performance.now(), caller: gate.authenticate(request) };
  readings.set(key, reading);
  return reading.caller;
}

/** The project that a request with an `agent` token sends to. Throws a 401, 403 or 404 for any other. */
export async function admitSender(request: Request): Promise<string> {
  const caller = await recentCaller(request);
  if (!caller) throw new Problem(401, 'send a token with the agent scope, as "Authorization: Bearer kg_…"');
  if (!maySend(caller, 'agent')) {
    throw new Problem(403, 'this needs a token with the agent scope');
  }
  const wanted = request.url.includes('?') ? new URL(request.url).searchParams.get('project') : null;
  const choice = await gate.chooseProject(caller, wanted || null);
  assertWritable(choice);
  return choice.projectId;
}

/** Commits a change that may shut a sender out, and returns once no process goes by an older reading. */
export async function narrowSenders<T>(change: (tx: Database) => Promise<T>): Promise<T> {
  const result = await transaction(change);
  // Timers may fire a millisecond early.
  await pause(TOKEN_TRUSTED_MS + 2);
  return result;
}
