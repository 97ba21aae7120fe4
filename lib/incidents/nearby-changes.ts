import { now } from '@/lib/platform/clock';
import { describeDuration, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import type { Incident, TimelineRow } from './contracts';

/** How long before an incident a change is still worth naming. */
export const LEAD_UP_MS = 30 * MINUTE;

interface NearbyChange extends Pick<TimelineRow, 'ts' | 'title' | 'by' | 'url' | 'verdict'> {
  version: string | null;
  service: string | null;
}

/**
 * The deploys and changes in a range that could bear on an incident, newest first. They live on a higher
 * floor, so the composition root supplies this.
 */
export type FindNearbyChanges = (incidentId: string, range: TimeRange) => Promise<NearbyChange[]>;

function titleFor(own: string | null, { title, version, service }: NearbyChange): string {
  if (service === null || service === own) return title;
  return version ? `${title} of ${service}` : `${title} (${service})`;
}

/** Read each time, so that a change that is reported late, or deleted, shows as it should. */
export async function withChanges(incident: Incident, find: FindNearbyChanges): Promise<Incident> {
  const { id, service, openedAt, resolvedAt, timeline } = incident;
  const changes = await find(id, { from: openedAt - LEAD_UP_MS, to: resolvedAt ?? now() });
  const rows = changes.toReversed().map((change): TimelineRow => ({
    ...change,
    kind: change.version ? 'deploy' : 'change',
    title: titleFor(service, change),
    detail: change.ts <= openedAt ? `${describeDuration(openedAt - change.ts)} before the incident` : null,
    severity: null,
    recovered: false,
    check: null,
  }));
  return { ...incident, timeline: [...rows, ...timeline].sort((a, b) => a.ts - b.ts) };
}

/** `2 min after deploy 4f2a91c by ci`. The service's own change goes before a later one elsewhere. */
export async function describeLeadUp(
  { id, service, since }: { id: string; service: string | null; since: number },
  find: FindNearbyChanges,
): Promise<string | null> {
  const changes = await find(id, { from: since - LEAD_UP_MS, to: since });
  const change = changes.find((each) => each.service === service) ?? changes[0];
  if (!change) return null;
  const title = titleFor(service, change);
  const what = change.version ? title.replace('Deploy', 'deploy') : `the change “${title}”`;
  return `${describeDuration(since - change.ts)} after ${what}${change.by ? ` by ${change.by}` : ''}`;
}
