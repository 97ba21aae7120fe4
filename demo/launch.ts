import { fork } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/cli/package-root';
import { ending, type Launched } from '@/cli/supervise';

/** Starts a file of `dist`, which ends when this process does. It is ready with its first message. */
export function launch(
  file: string,
  input: unknown,
  { args = [] as string[], youngHeapMib = 8 } = {},
): Launched {
  // Detached, so that Ctrl-C reaches only the supervisor. The input has secrets, so it is no argument.
  const child = fork(join(PACKAGE_ROOT, 'dist', file), args, {
    env: { ...process.env, DEMO_INPUT: JSON.stringify(input) },
    execArgv: [`--max-semi-space-size=${youngHeapMib}`],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    detached: true,
  });
  const ready = new Promise<void>((resolve, reject) => {
    child.once('message', () => resolve());
    void ending(child).then((how) => reject(new Error(`${file} ended with ${how}`)));
  });
  return { child, ready };
}
