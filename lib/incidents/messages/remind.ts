import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { withIncidentsLocked } from '../lock';
import { readReminders } from '../reminders';
import { queueNotices } from './queue';

const SHORTEST_INTERVAL_MS = MINUTE;

// Counting from now, not from when it was due, so that downtime leaves one reminder and no backlog.
async function remindProject(tx: Database, projectId: string): Promise<void> {
  const { criticalMs, warningMs } = await readReminders(projectId, tx);
  const time = now();
  const due = await tx.$client<{ id: string }[]>`
    update incidents set announced_at = ${time}::bigint
    where project_id = ${projectId} and resolved_at is null and acknowledged_at is null and settles_at is null
      and ${time}::bigint - announced_at >=
        nullif(case severity when 'critical' then ${criticalMs}::bigint else ${warningMs}::bigint end, 0)
    returning id`;
  await queueNotices(
    tx,
    projectId,
    due.map(({ id }) => ({ incidentId: id, event: 'incident.reminder' })),
    { unlessWaiting: true },
  );
}

/** Repeats the incidents that nobody has acknowledged. */
export async function queueReminders(): Promise<void> {
  const projects = await db().$client<{ id: string }[]>`
    select distinct project_id as id from incidents
    where resolved_at is null and acknowledged_at is null and announced_at <= ${now() - SHORTEST_INTERVAL_MS}::bigint`;
  for (const { id } of projects) await withIncidentsLocked(id, (tx) => remindProject(tx, id));
}
