import type { ChildProcess } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import type { Running } from '@/lib/platform/running';

const SHORTEST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5 * SECOND;
const KILL_AFTER_MS = 20 * SECOND;

export interface Launched {
  child: ChildProcess;
  /** Rejects, with the reason, when the child ends first. */
  ready: Promise<void>;
}

export function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

/** Resolves with how the process ended, such as `exit code 1`. */
export function ending(child: ChildProcess): Promise<string> {
  return new Promise((resolve) => {
    child.once('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
    child.on('error', (error) => resolve(error.message));
  });
}

async function warn(part: string, reason: string): Promise<void> {
  // Loaded only now, to keep the supervisor small.
  const { log } = await import('@/lib/platform/log');
  log.warn({ part, reason }, 'a process ended and will be started again');
}

/** Keeps a process running. Only its first start may fail; after that it is started again whenever it ends. */
export async function supervise(name: string, launch: () => Launched): Promise<Running> {
  const stopping = new AbortController();
  let { child, ready } = launch();
  let ended = ending(child);
  await ready;

  async function restartForever() {
    let pauseMs = SHORTEST_PAUSE_MS;
    for (;;) {
      const startedAt = performance.now();
      const reason = await ready.then(() => ended, errorMessage);
      if (stopping.signal.aborted) return;
      await warn(name, reason);
      const wasSteady = performance.now() - startedAt > 2 * LONGEST_PAUSE_MS;
      pauseMs = wasSteady ? SHORTEST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
      await delay(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
      if (stopping.signal.aborted) return;
      ({ child, ready } = launch());
      ended = ending(child);
    }
  }
  const watching = restartForever();

  return {
    async stop() {
      stopping.abort();
      // For PostgreSQL this is the fast shutdown, which does not wait for clients to leave.
      child.kill('SIGINT');
      const deadline = setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS);
      await watching;
      clearTimeout(deadline);
    },
  };
}
