import { invalidateIncidents } from '@/lib/incidents/invalidate';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import type { UpdateFields } from './contracts';
import type { BulletinRow } from './schema';
import { STAGE_WORDS } from './wording';

/** Tells the incident that the writer named, the open ones of the bulletin's services, and their causes. */
export async function recordOnTimelines(
  tx: Database,
  { id, projectId }: BulletinRow,
  { status, text, incident }: UpdateFields,
  by: string,
): Promise<void> {
  const rows = await tx.$client<{ id: string }[]>`
    insert into incident_timeline (project_id, incident_id, ts, kind, title, detail, by)
    select project_id, id, ${now()}::bigint, 'published', 'Public update posted',
      ${`${STAGE_WORDS[status]}: ${text}`}, ${by}
    from incidents
    where project_id = ${projectId} and id = any(${incident ?? null}::text || array(
      select unnest(array[id, case when folded then root_id end])
      from incidents join bulletin_services using (service_id)
      where bulletin_id = ${id} and resolved_at is null
    ))
    returning incident_id as id`;
  const ids = rows.map((row) => row.id);
  if (incident && !ids.includes(incident)) throw invalid('incident', 'is not the id of an incident');
  await invalidateIncidents(tx, projectId, ids);
}
