import type { Database } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { ALERTS_TOPIC } from './alerts';
import type { Severity } from './contracts';

/** A look that began `at` found this alert's cause still there. */
export interface Sighting {
  projectId: string;
  key: string;
  severity: Severity;
  at: number;
}

/** Fires again, without waiting for their lulls to end, the alerts that were resolved by hand before a sighting. */
export async function confirmAlerts(tx: Database, sightings: Sighting[]): Promise<void> {
  if (sightings.length === 0) return;
  // A lull that the reconciler has in hand waits for the next sighting.
  const ended = await tx.$client`
    update alert_lulls set ends_at = resolved_at
    where (project_id, key) in (
      select project_id, lull.key
      from alert_lulls lull
      join json_to_recordset(${JSON.stringify(sightings)}::json)
        as seen ("projectId" text, key text, severity text, at float8)
        on (seen."projectId", seen.key, seen.severity) = (project_id, lull.key, lull.severity)
      where seen.at > resolved_at
      for update of lull skip locked)`;
  if (ended.count > 0) await publish(tx, ALERTS_TOPIC, null);
}
