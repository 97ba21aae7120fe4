import { readHolds } from '@/lib/holds/read';
import type { IncidentEvent } from '@/lib/notify/message';
import type { Claimed } from '@/lib/notify/outbox/handler';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { IncidentState } from '../reconcile/state';
import type { Payload } from './notice';
import { eventToSend } from './turn';

interface Row extends Pick<
  IncidentState,
  'id' | 'title' | 'service' | 'host' | 'detail' | 'severity' | 'round' | 'relapses' | 'folded' | 'resolvedAt'
> {
  entryId: number;
  messageId: string;
  payload: Payload;
  since: number;
  acknowledged: boolean;
  /** Null unless the channel has received the opening. */
  toldRound: number | null;
  serviceIds: (string | null)[];
  dependents: number;
}

/** An outbox row with its incident, and what it would go out as now. */
export interface Turn extends Row {
  event: IncidentEvent | null;
}

/** The turn of a claimed row; with `all`, also every other that is next for its incident on that channel. */
export async function readTurns(entry: Claimed, { all }: { all: boolean }): Promise<Turn[]> {
  const query = db().$client;
  const wanted = all
    ? query`select min(id) from outbox where destination = ${entry.destination} and handler = ${entry.handler} group by subject`
    : query`${entry.id}::bigint`;
  const [rows, holds] = await Promise.all([
    query<Row[]>`
      select outbox.id as "entryId", message_id as "messageId", payload, incidents.id, title, severity, round,
        service, host, detail, coalesce(escalated_at, opened_at) as since,
        relapses, folded, resolved_at as "resolvedAt", acknowledged_at is not null as acknowledged,
        (select round from told_channels where incident_id = subject and channel_id = destination and received) as "toldRound",
        to_json(service_id || behind.service_ids) as "serviceIds", cardinality(behind.service_ids) as dependents
      from outbox join incidents on incidents.id = subject, lateral (
        select array(
          select distinct service_id from incidents dependent
          where root_id = incidents.id and folded
            and (incidents.resolved_at is not null or resolved_at is null and settles_at is null)
        ) as service_ids
      ) behind
      where outbox.id in (${wanted})
      order by severity, outbox.id`,
    readHolds(db(), [entry.projectId], now()),
  ]);
  return rows.map((row) => ({
    ...row,
    event: eventToSend(row.payload.event, {
      told: row.toldRound !== null,
      upToDate: row.toldRound === row.round,
      quiet:
        row.folded || row.serviceIds.every((id) => holds.covering(entry.projectId, id, id ? null : row.host)),
      resolved: row.resolvedAt !== null,
      acknowledged: row.acknowledged,
    }),
  }));
}
