import type { Ending } from '../messages/notice';
import type { alertChanges, alerts, incidents, timeline } from '../schema';

export type Change = Omit<typeof alertChanges.$inferSelect, 'id'>;
export type Alert = typeof alerts.$inferSelect;
/** Cause and impact are written from above, and the reconciler leaves them alone. */
export type IncidentState = Omit<typeof incidents.$inferSelect, 'cause' | 'impact'>;
export type TimelineEntry = Omit<typeof timeline.$inferSelect, 'id' | 'by' | 'url'>;

/** Open and lately closed incidents, with their alerts: oldest first, active and lately cleared. */
export interface State {
  incidents: IncidentState[];
  alerts: Alert[];
}

/** The rows that are new or changed, and the endings in the order they arose. */
export interface Decisions {
  incidents: Set<IncidentState>;
  alerts: Set<Alert>;
  timeline: TimelineEntry[];
  endings: (Ending & { incidentId: string })[];
}

/** Alerts of one service, or of one host, share incidents; any other stands alone. */
export function groupKeyOf({ serviceId, host, key }: Pick<Alert, 'serviceId' | 'host' | 'key'>): string {
  if (serviceId !== null) return `service:${serviceId}`;
  return host ? `host:${host}` : `alert:${key}`;
}

export type Told = Pick<TimelineEntry, 'title'> &
  Partial<Pick<TimelineEntry, 'detail' | 'severity' | 'checkId' | 'recovered'>>;

export function timelineEntry(
  { id: incidentId, projectId }: Pick<IncidentState, 'id' | 'projectId'>,
  when: Pick<TimelineEntry, 'kind' | 'ts'>,
  { title, detail = null, severity = null, checkId = null, recovered = false }: Told,
): TimelineEntry {
  return { projectId, incidentId, ...when, title, detail, severity, checkId, recovered };
}
