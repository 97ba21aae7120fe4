import { gapMsOf } from '@/lib/notify/channels/registry';
import type { IncidentEvent } from '@/lib/notify/message';
import { pace } from '@/lib/notify/outbox/pace';
import { enqueue } from '@/lib/notify/outbox/queue';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { readCauseWaits } from '../diagnosis-agenda';
import type { Decisions } from '../reconcile/state';
import type { Notice } from './notice';

export const INCIDENT_HANDLER = 'incident';

export async function queueNotices(tx: Database, projectId: string, notices: Notice[]): Promise<void> {
  if (notices.length === 0) return;
  const channels = await tx.$client<{ id: string; kind: string; digests: boolean }[]>`
    select id, kind, digests from channels where project_id = ${projectId}`;
  const paced = channels.filter(({ kind, digests }) => digests || gapMsOf(kind) > 0).map(({ id }) => id);
  const gatheringUntil = await pace(tx, paced);
  const causeWaits = await readCauseWaits(tx, projectId);
  const time = now();
  const heldUntil = (id: string, event: IncidentEvent) =>
    event === 'incident.opened' || event === 'incident.updated' ? (causeWaits.get(id) ?? time) : time;
  await enqueue(
    tx,
    notices.map(({ incidentId, channelId, goesFirst, ...payload }) => ({
      projectId,
      handler: INCIDENT_HANDLER,
      lane: 'urgent',
      destination: channelId,
      subject: incidentId,
      payload,
      rank: goesFirst ? 0 : 1,
      notBefore: Math.max(time, gatheringUntil.get(channelId) ?? time, heldUntil(incidentId, payload.event)),
    })),
  );
}

/** An end goes to whoever was told, or is about to be. Neither routing nor holds have a say. */
export async function queueEndings(
  tx: Database,
  projectId: string,
  endings: Decisions['endings'],
): Promise<number> {
  if (endings.length === 0) return 0;
  const ids = endings.map(({ incidentId }) => incidentId);
  const rows = await tx.$client<{ id: string; channelIds: string[] }[]>`
    select incident_id as id, array_agg(channel_id) as "channelIds" from (
      select incident_id, channel_id from told_channels where incident_id = any(${ids}::text[]) and received
      union select subject, destination from outbox where subject = any(${ids}::text[])
    ) told group by incident_id`;
  const told = new Map(rows.map(({ id, channelIds }) => [id, channelIds]));
  const notices = endings.flatMap(({ incidentId, ...ending }) =>
    (told.get(incidentId) ?? []).map((channelId): Notice => ({
      incidentId,
      channelId,
      event: 'incident.resolved',
      ending,
    })),
  );
  await queueNotices(tx, projectId, notices);
  return notices.length;
}
