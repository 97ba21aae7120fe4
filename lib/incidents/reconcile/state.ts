import type { IncidentEvent } from '@/lib/notify/message';
import type { alertChanges, alerts, incidents, timeline } from '../schema';

export type Change = Omit<typeof alertChanges.$inferSelect, 'id'>;
export type Alert = typeof alerts.$inferSelect;
/** Cause and impact are written from above, and the reconciler leaves them alone. */
export type IncidentState = Omit<typeof incidents.$inferSelect, 'cause' | 'impact'>;
export type TimelineEntry = Omit<typeof timeline.$inferSelect, 'id' | 'by' | 'url'>;

/** That people should hear of an incident. The words are chosen when it is sent. */
export interface Notice {
  incidentId: string;
  event: IncidentEvent;
  /** The incident may have reopened by the time that its end is told. */
  ending?: { at: number; reason: string | null };
}

/** Open and lately closed incidents, with their alerts: oldest first, active and lately cleared. */
export interface State {
  incidents: IncidentState[];
  alerts: Alert[];
}

/** The rows that are new or changed, and the notices in the order they arose. */
export interface Decisions {
  incidents: Set<IncidentState>;
  alerts: Set<Alert>;
  timeline: TimelineEntry[];
  notices: Notice[];
}

/** Alerts of one service share incidents; one without a service stands alone. */
export function groupKeyOf({ serviceId, key }: Pick<Alert, 'serviceId' | 'key'>): string {
  return serviceId === null ? `alert:${key}` : `service:${serviceId}`;
}
