import type { IncidentEvent } from '@/lib/notify/message';

interface Standing {
  /** Whether the channel has received the opening and not the end. */
  told: boolean;
  /** Whether it has heard of the latest turn for the worse. */
  upToDate: boolean;
  /** Whether it is held, or part of another incident. */
  quiet: boolean;
  resolved: boolean;
  acknowledged: boolean;
}

/**
 * What a queued event goes out as, or null for nothing. Channels come and go and messages can be given
 * up, so only this, at sending time, can keep openings and ends strictly in turn.
 */
export function eventToSend(
  queued: IncidentEvent,
  { told, upToDate, quiet, resolved, acknowledged }: Standing,
): IncidentEvent | null {
  if (queued === 'incident.resolved') return told ? queued : null;
  if (quiet) return null;
  const reminds = queued === 'incident.reminder';
  if (reminds && (!told || resolved || acknowledged)) return null;
  if (!told) return 'incident.opened';
  // Also for an opening, when the end in between was lost: failing again is still news.
  if (!upToDate) return 'incident.updated';
  return reminds ? queued : null;
}
