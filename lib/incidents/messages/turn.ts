import type { IncidentEvent } from '@/lib/notify/message';

interface Standing {
  /** Whether the channel has received the opening and not the end. */
  told: boolean;
  resolved: boolean;
  acknowledged: boolean;
}

/**
 * What a queued event goes out as, or null for nothing. Channels come and go and messages can be given
 * up, so only this, at sending time, can keep openings and ends strictly in turn.
 */
export function eventToSend(
  queued: IncidentEvent,
  { told, resolved, acknowledged }: Standing,
): IncidentEvent | null {
  if (queued === 'incident.resolved') return told ? queued : null;
  if (queued === 'incident.reminder' && (resolved || acknowledged)) return null;
  if (!told) return 'incident.opened';
  // The end in between was lost, but failing again is still news.
  return queued === 'incident.opened' ? 'incident.updated' : queued;
}
