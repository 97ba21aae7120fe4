import { now } from '@/lib/platform/clock';
import { DAY } from '@/lib/platform/duration';

/** How long an error is new, and so the longest that its warning lasts. */
export const NEW_MS = DAY;
/** For one site or service. */
export const MOST_WARNINGS_A_DAY = 5;

/** How the warning of a new error clears, or null while it stands. */
export function endOfWarning(raisedAt: number, hasStopped: boolean): { alert: null; reason?: string } | null {
  if (hasStopped) return { alert: null };
  return raisedAt <= now() - NEW_MS
    ? { alert: null, reason: 'the error goes on, but is no longer new' }
    : null;
}

export const patternAlertKey = (serviceId: string, patternId: string) =>
  `log-pattern:${serviceId}:${patternId}`;

export const patternOfKey = (key: string) => /^log-pattern:[^:]+:(.+)/.exec(key)?.[1] ?? null;
