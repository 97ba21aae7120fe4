import { systemClockOffset } from './clock';
import { SECOND } from './duration';
import { startLoop, type Running } from './running';

const LOOK_MS = SECOND / 2;
const SMALLEST_STEP_MS = 2 * SECOND;

/** Calls `follow` after the system's clock has stepped, and again until that succeeds. A step back is negative. */
export function watchClockSteps(name: string, follow: (stepMs: number) => Promise<void>): Running {
  let known = systemClockOffset();
  return startLoop(name, LOOK_MS, async () => {
    const offset = systemClockOffset();
    if (Math.abs(offset - known) >= SMALLEST_STEP_MS) await follow(offset - known);
    known = offset;
  });
}
