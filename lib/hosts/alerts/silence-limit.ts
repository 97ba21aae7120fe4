import { SECOND } from '@/lib/platform/duration';

const USUAL_BEAT_MS = 10 * SECOND;

/** How old a host's last sample may be: three beats, and time for a retry. */
export function silenceLimitMs(everyMs: number | null | undefined): number {
  return 3 * Math.max(everyMs ?? 0, USUAL_BEAT_MS) + 15 * SECOND;
}
