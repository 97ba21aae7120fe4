import type { IncidentRow } from '@/lib/incidents/contracts';

/** A title is written while the incident lasts, and must still be true after it. */
export function titleOf({ title, resolvedAt }: Pick<IncidentRow, 'title' | 'resolvedAt'>): string {
  return resolvedAt === null ? title : title.replace(/ is (down|degraded|silent|unhealthy)$/, ' was $1');
}
