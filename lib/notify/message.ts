export type IncidentEvent =
  'incident.opened' | 'incident.updated' | 'incident.reminder' | 'incident.resolved';

/** What a channel is given to send. All of it is plain text, which each kind escapes in its own way. */
export interface Message {
  /** The same on every attempt, so that a receiver can drop repeats. */
  id: string;
  event: IncidentEvent | 'kogut.unhealthy' | 'kogut.healthy' | 'test';
  /** The verdict, which may be all that a lock screen shows. */
  title: string;
  /** Most important first. */
  lines: string[];
  link: string;
  /** The incident's row in the API, of which channels rely on this much. */
  incident: { id: string; severity: 'critical' | 'warning' } | null;
  /** Of a digest, which has no `incident`: the worst among those it lists. */
  severity?: 'critical' | 'warning';
  /** Without an `incident`: what pairs an alarm with its end, such as the thing whose health this is. */
  subject?: string;
}

/** What the messages about one trouble share. A digest shares nothing. */
export function subjectOf({ id, incident, subject, event }: Message): string {
  return incident?.id ?? subject ?? (event.startsWith('kogut.') ? 'health' : id);
}

export type Tone = 'critical' | 'warning' | 'resolved' | 'test';

export function toneOf({ event, incident, severity }: Message): Tone {
  if (event === 'test') return 'test';
  if (event === 'incident.resolved' || event === 'kogut.healthy') return 'resolved';
  return incident?.severity ?? severity ?? 'critical';
}
