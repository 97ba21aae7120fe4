import { once } from 'node:events';
import { errorMessage } from '@/lib/platform/errors';
import type { Running } from '@/lib/platform/running';

export function exitWithError(error: unknown, code = 1): never {
  process.stderr.write(`kogut: ${errorMessage(error).replace(/\s*\n\s*/g, ' ')}\n`);
  process.exit(code);
}

/** How long web or a worker may take over the work in hand. */
export const DRAIN_MS = 15_000;

/** Starts something, and ends the process once a signal, or the loss of the supervisor, has stopped it. */
export async function runUntilStopped(
  start: (signal: AbortSignal) => Promise<Running>,
  deadlineMs = DRAIN_MS,
): Promise<never> {
  const stopping = new AbortController();
  const asked = once(stopping.signal, 'abort');
  void asked.then(() => setTimeout(exitWithError, deadlineMs, 'stopped with work still in hand'));
  // A repeat changes nothing: under npm one Ctrl-C arrives twice.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
    process.on(event, () => stopping.abort());
  if (process.send && !process.connected) stopping.abort();
  const running = await start(stopping.signal).catch((error: unknown) => {
    if (!stopping.signal.aborted) throw error;
  });
  if (process.connected) process.send?.('ready');
  await asked;
  await running?.stop();
  process.exit(0);
}
