import type { IncidentEvent } from '@/lib/notify/message';

/** The incident may have reopened by the time that its end is told. */
export interface Ending {
  at: number;
  reason: string | null;
}

/** What an outbox row holds. The words are chosen when it is sent. */
export interface Payload {
  event: IncidentEvent;
  /** The incident's, when this was queued. An end has none. */
  round?: number;
  ending?: Ending;
}

export interface Notice extends Payload {
  incidentId: string;
  channelId: string;
  /** News of an outage passes whatever else is waiting. */
  goesFirst?: boolean;
}
