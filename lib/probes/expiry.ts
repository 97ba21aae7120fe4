import { DAY } from '@/lib/platform/duration';
import type { Expiry } from './kind';

const NOTICE = 14 * DAY;

/** When to warn: 14 days ahead, or with a third of its life left if that is later, as renewal is due by then. */
export function expiryWarningAt({ issued, expires }: Pick<Expiry, 'issued' | 'expires'>): number {
  return expires - (issued === null ? NOTICE : Math.min(NOTICE, Math.round((expires - issued) / 3)));
}

/** The one that needs attention first. */
export function moreUrgent(known: Expiry | undefined, seen: Expiry): Expiry {
  return known && expiryWarningAt(known) <= expiryWarningAt(seen) ? known : seen;
}
