import { SECOND } from './duration';
import { startLoop, type Running } from './running';

const LOOK_MS = SECOND / 2;
const SMALLEST_STEP_MS = 2 * SECOND;

// The system's clock, not `now()`: one that a test has stopped would seem to fall back all the time.
const offsetMs = () => Math.round(Date.now() - performance.now());

/** Calls `follow` after the system's clock has stepped, and again until that succeeds. A step back is negative. */
export function watchClockSteps(name: string, follow: (stepMs: number) => Promise<void>): Running {
  let known = offsetMs();
  return startLoop(name, LOOK_MS, async () => {
    const offset = offsetMs();
    if (Math.abs(offset - known) >= SMALLEST_STEP_MS) await follow(offset - known);
    known = offset;
  });
}
