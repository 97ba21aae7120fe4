import { SECOND } from './duration';
import { startLoop, type Running } from './running';

const LOOK_MS = 2 * SECOND;
const SMALLEST_STEP_MS = 2 * SECOND;

// The system's clock, not `now()`: one that a test has stopped would seem to fall back all the time.
const offsetMs = () => Math.round(Date.now() - performance.now());

/** Calls `follow` after the system's clock has stepped back, and again until that succeeds. */
export function watchStepsBack(name: string, follow: (byMs: number) => Promise<void>): Running {
  let known = offsetMs();
  return startLoop(name, LOOK_MS, async () => {
    const offset = offsetMs();
    if (known - offset >= SMALLEST_STEP_MS) await follow(known - offset);
    known = offset;
  });
}
