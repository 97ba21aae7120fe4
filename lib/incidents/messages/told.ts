import { db, type Database } from '@/lib/platform/database/client';
import type { IncidentEvent } from '@/lib/notify/message';

export interface Sent {
  channelId: string;
  event: IncidentEvent;
  incidents: { id: string; round: number }[];
}

/** Notes a message that was delivered or given up. Either way, it is not owed again. */
export async function recordTold(tx: Database, { channelId, event, incidents }: Sent, received: boolean) {
  const ids = incidents.map(({ id }) => id);
  if (event !== 'incident.resolved') {
    await tx.$client`
      insert into told_channels (incident_id, round, channel_id, received)
      select *, ${channelId}, ${received}::boolean
      from unnest(${ids}::text[], ${incidents.map(({ round }) => round)}::int[])
      on conflict (incident_id, channel_id) do update
        set round = excluded.round, received = told_channels.received or excluded.received`;
  } else if (received) {
    await tx.$client`delete from told_channels where incident_id = any(${ids}::text[]) and channel_id = ${channelId}`;
  }
}

/** Lets channels that may have been repaired have the openings that were given up. */
export async function forgetRefusals(): Promise<void> {
  await db().$client`
    delete from told_channels where ctid in (select ctid from told_channels where not received for update skip locked)`;
}
