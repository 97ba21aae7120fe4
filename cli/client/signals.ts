import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import { isatty } from 'node:tty';

const FORWARDED = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1', 'SIGUSR2', 'SIGALRM'] as const;
/** A terminal sends these to the command itself, and many programs take a second one as "at once". */
const FROM_KEYBOARD: NodeJS.Signals[] = ['SIGINT', 'SIGQUIT'];
/** Time for the report, after which a reader that has stalled no longer keeps this process. */
const LONGEST_STAY_MS = 6000;

export const exitCodeOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

export function dieBy(signal: NodeJS.Signals): never {
  // Dropping the last listener restores the default action, also where Node had its own, as for SIGPIPE.
  if (signal !== 'SIGKILL') process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
  // A container's first process survives its own signals.
  process.exit(exitCodeOf(signal));
}

/** Listens before it starts the command, so that no signal falls between the two. */
export function startWithSignals(start: () => ChildProcess): ChildProcess {
  const hasTerminal = [0, 1, 2].some(isatty);
  const leaveSoon = (signal: NodeJS.Signals) => setTimeout(dieBy, LONGEST_STAY_MS, signal);
  let child: ChildProcess | undefined = undefined;
  let received: NodeJS.Signals | undefined;
  for (const signal of FORWARDED) {
    process.on(signal, () => {
      received = signal;
      if (child?.exitCode !== null || child.signalCode !== null) leaveSoon(signal);
      else if (!(hasTerminal && FROM_KEYBOARD.includes(signal))) child.kill(signal);
    });
  }
  child = start();
  return child.once('exit', (_, signal) => signal && signal === received && leaveSoon(signal));
}
