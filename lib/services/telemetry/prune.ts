import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { invalidate } from '@/lib/platform/live/invalidate';

const SILENT_MS = 7 * DAY;
const CALLS_KEPT_MS = 30 * DAY;
const MOST_INSTANCES = 200;

/** Of a row of `services`: telemetry made it, and nobody has given it a use since. */
const untouched = ({ $client: sql }: Database) => sql`
  source = 'telemetry' and not public and slo is null and repo is null and hosts = '{}'
  and deploy_watch_ms is null
  and not exists (select from checks where service_id = services.id)
  and not exists (select from sites where service_id = services.id)
  and not exists (select from rules where project_id = services.project_id and service = services.name)
  and not exists (select from service_edges where service_id = services.id)
  and not exists (select from service_edges where dependency_id = services.id)`;

/** Archives those of these services that were made for a peer, and that no call leads to any more. */
export async function archiveUnusedNodes(
  tx: Database,
  projectId: string | null,
  ids: string[],
): Promise<void> {
  const archived = await tx.$client`
    update services set archived_at = ${now()}
    where id = any(${ids}::text[]) and archived_at is null and ${untouched(tx)}
      and not exists (select from service_identities where service_id = services.id)
      and not exists (select from service_calls where dependency_id = services.id)`;
  if (archived.count > 0) await invalidate(tx, projectId, ['overview', 'services']);
}

/** Forgets previews, instances and calls that have long been silent. */
export async function pruneTelemetryServices(): Promise<void> {
  const sql = db().$client;
  const previews = await sql`
    delete from services
    where environment is not null and coalesce(last_seen_at, created_at) < ${now() - SILENT_MS} and ${untouched(db())}`;
  if (previews.count > 0) await invalidate(db(), null, ['services']);
  await sql`
    delete from service_instances
    where last_seen_at < ${now() - SILENT_MS} or (service_id, name) in (
      select service_id, name from (
        select service_id, name, row_number() over (partition by service_id order by last_seen_at desc) as place
        from service_instances
      ) ranked where place > ${MOST_INSTANCES})`;
  const calls = await sql<{ id: string }[]>`
    delete from service_calls where last_seen_at < ${now() - CALLS_KEPT_MS} returning dependency_id as id`;
  await archiveUnusedNodes(
    db(),
    null,
    calls.map(({ id }) => id),
  );
}
