import { setMaxListeners } from 'node:events';

const PATIENCE_MS = 4_000;

/** Gives up on a daemon well before the beat does, so that what was read so far is still sent. */
export async function withDeadline<T>(
  beat: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new AbortController();
  const abort = () => deadline.abort();
  const timer = setTimeout(abort, PATIENCE_MS);
  setMaxListeners(0, deadline.signal);
  beat.addEventListener('abort', abort);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
    beat.removeEventListener('abort', abort);
  }
}
