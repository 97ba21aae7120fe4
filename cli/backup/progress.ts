import { SECOND } from '@/lib/platform/duration';

/** Is told the share that is done, from 0 to 1. It throws to stop the work. */
export type Watch = (share: number) => void;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Shows how far the work is, and turns a signal into a failure that it can clean up after. */
export async function withProgress<T>(label: string, work: (watch: Watch) => Promise<T>): Promise<T> {
  const { isTTY } = process.stdout;
  const everyMs = isTTY ? SECOND / 10 : 5 * SECOND;
  let shownAt = -Infinity;
  let isInterrupted = false;
  const interrupt = () => (isInterrupted = true);
  // Once only: a second signal ends a process that waits for the database.
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  try {
    return await work((share) => {
      if (isInterrupted) throw new Error('interrupted; nothing was changed');
      if (performance.now() - shownAt < everyMs) return;
      shownAt = performance.now();
      const line = `${label}: ${Math.floor(share * 100)}%`;
      process.stdout.write(isTTY ? `\r${line}` : `${line}\n`);
    });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    if (isTTY) process.stdout.write('\r\x1b[K');
  }
}
