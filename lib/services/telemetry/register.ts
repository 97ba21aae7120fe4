import { now } from '@/lib/platform/clock';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { recordTraits } from '../record-traits';
import type { Sender } from './describe';
import { Roster } from './roster';

type Sighting = Sender & { serviceId: string; seenAt: number };

/** Held by whatever creates services from telemetry. */
export const lockRoster = (tx: Database, projectId: string) => lock(tx, `roster ${projectId}`);

async function recordInstances(tx: Database, sightings: Sighting[]): Promise<void> {
  const named = sightings.filter(({ instance }) => instance);
  if (named.length === 0) return;
  await tx.$client`
    insert into service_instances (service_id, name, host, version, last_seen_at)
    select distinct on (1, 2) "serviceId", instance, host, version, "seenAt"
    from json_to_recordset(${JSON.stringify(named)}::text::json)
      as given ("serviceId" text, instance text, host text, version text, "seenAt" bigint)
    on conflict (service_id, name) do update
      set host = excluded.host, version = excluded.version, last_seen_at = excluded.last_seen_at`;
}

/** The ids of the senders' services, which are created or brought back as needed. */
export function registerSenders(projectId: string, senders: Sender[]): Promise<string[]> {
  return transaction(async (tx) => {
    await lockRoster(tx, projectId);
    const roster = new Roster(tx, projectId);
    await roster.load(senders.map(({ identity }) => identity));
    const sightings: Sighting[] = [];
    for (const sender of senders)
      sightings.push({ ...sender, serviceId: await roster.serviceOf(sender.identity), seenAt: now() });
    await roster.save();
    const ids = sightings.map(({ serviceId }) => serviceId);
    const revived = await tx.$client`
      update services set archived_at = null, source = 'telemetry'
      where id = any(${ids}::text[]) and archived_at is not null`;
    await recordTraits(tx, sightings);
    await recordInstances(tx, sightings);
    if (roster.changed || revived.count > 0) await invalidate(tx, projectId, ['overview', 'services']);
    return ids;
  });
}
