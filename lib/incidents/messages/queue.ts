import { enqueue, type Outgoing } from '@/lib/notify/outbox/queue';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { withIncidentsLocked } from '../lock';
import type { Notice } from '../reconcile/state';

export const INCIDENT_HANDLER = 'incident';

export type Payload = Omit<Notice, 'incidentId'>;

function outgoing(projectId: string, channelId: string, { incidentId, ...payload }: Notice): Outgoing {
  const route = { handler: INCIDENT_HANDLER, lane: 'urgent', destination: channelId } as const;
  return { projectId, ...route, subject: incidentId, payload, notBefore: now() };
}

/** Queues notices for every channel; with `unlessWaiting`, only where the last word has gone out. */
export async function queueNotices(
  tx: Database,
  projectId: string,
  notices: Notice[],
  { unlessWaiting = false } = {},
): Promise<void> {
  if (notices.length === 0) return;
  const subjects = unlessWaiting ? notices.map(({ incidentId }) => incidentId) : [];
  const recipients = await tx.$client<{ id: string; waiting: string[] }[]>`
    select id, array(
      select subject from outbox where destination = channels.id and subject = any(${subjects}::text[])
    ) as waiting
    from channels where project_id = ${projectId} and archived_at is null`;
  for (const { id, waiting } of recipients) {
    const skipped = new Set(waiting);
    const wanted = notices.filter(({ incidentId }) => !skipped.has(incidentId));
    await enqueue(
      tx,
      wanted.map((notice) => outgoing(projectId, id, notice)),
    );
  }
}

async function tellProjectChannels(tx: Database, projectId: string): Promise<void> {
  const untold = await tx.$client<{ incidentId: string; channelId: string }[]>`
    select incidents.id as "incidentId", channels.id as "channelId"
    from incidents join channels using (project_id)
    where project_id = ${projectId} and resolved_at is null and channels.archived_at is null
    except select incident_id, channel_id from told_channels
    except select subject, destination from outbox`;
  await enqueue(
    tx,
    untold.map(({ incidentId, channelId }) =>
      outgoing(projectId, channelId, { incidentId, event: 'incident.opened' }),
    ),
  );
}

/** Tells channels that are new, or newly repaired, of the open incidents that they have not heard of. */
export async function queueMissedOpenings(): Promise<void> {
  const projects = await db().$client<{ id: string }[]>`
    select distinct project_id as id from channels where archived_at is null`;
  for (const { id } of projects) await withIncidentsLocked(id, (tx) => tellProjectChannels(tx, id));
}
