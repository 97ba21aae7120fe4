import { pbkdf2Sync } from 'node:crypto';
import { SECOND } from '@/lib/platform/duration';
import type { Defect } from './launch';

/** Long enough that most requests wait past the latency objective. */
const HOG_MS = 2500;
const LEAK_BYTES_A_SECOND = 8 * 2 ** 20;
const MOST_LEAKS = 32;

/** Keeps the event loop busy, with a breath between turns. */
function hog(): void {
  const until = performance.now() + HOG_MS;
  while (performance.now() < until) pbkdf2Sync('index', 'catalog', 1000, 32, 'sha256');
}

/** Returns the function that sets which defects act. */
export function startDefects(): (defects: Defect[]) => void {
  const leaked: Buffer[] = [];
  let timers: NodeJS.Timeout[] = [];
  // Filled, since untouched pages would not count as resident.
  const leak = () => leaked.length < MOST_LEAKS && leaked.push(Buffer.alloc(LEAK_BYTES_A_SECOND, 1));
  return (defects) => {
    timers.forEach(clearInterval);
    timers = [
      ...(defects.includes('hog') ? [setInterval(hog, HOG_MS + 20)] : []),
      ...(defects.includes('leak') ? [setInterval(leak, SECOND)] : []),
    ];
  };
}
