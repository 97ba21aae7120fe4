import { now } from '@/lib/platform/clock';
import { db, transaction, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import type { Claimed } from './handler';
import { LANE_WIDTHS } from './queue';

export const LEASE_MS = 8 * SECOND;

// The table is nearly empty whenever PostgreSQL measures it, and then gets 10,000 rows at once. Plans made for the
// empty table read all of it for each row, so each lookup names an order that only its own index can give.
const TURNED_OFF = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'enable_incremental_sort', 'jit'];

/** Leases the due messages that are first in their order, as many as each destination has room for. */
export function claimDue(workerId: string, inHand: number[]): Promise<Claimed[]> {
  return transaction(async (tx) => {
    await tx.$client`select set_config(name, 'off', true) from unnest(${TURNED_OFF}::text[]) name`;
    return lease(tx, workerId, inHand);
  });
}

async function lease(tx: Database, workerId: string, inHand: number[]): Promise<Claimed[]> {
  const time = now();
  // The recursion hops through the index from one queue to the next, however long each is.
  // Rows are chosen before they are locked, so that two workers claim the same ones rather than twice as many.
  return tx.$client<Claimed[]>`
    with recursive queues as (
      (select destination, lane from outbox order by destination, lane limit 1)
      union all
      select following.* from queues, lateral (
        select destination, lane from outbox where (destination, lane) > (queues.destination, queues.lane)
        order by destination, lane limit 1
      ) following
    ), picked as (
      select due.id from queues left join outbox_paces pace using (destination), lateral (
        select id from outbox where id = any(array(
          select id from outbox entry
          where destination = queues.destination and lane = queues.lane and not_before <= ${time}::bigint
            and (leased_until is null or leased_until < now()) and id <> all(${inHand}::bigint[])
            and id = (
              select id from outbox where (subject, destination) >= (entry.subject, entry.destination)
              order by subject, destination, id limit 1
            )
          order by rank, not_before, id
          limit greatest(0, case when pace is null then (${JSON.stringify(LANE_WIDTHS)}::json ->> queues.lane)::int else 1 end - (
            select count(*) from outbox
            where destination = queues.destination and leased_until >= now() and lane is not distinct from queues.lane
          ))
        )) and (leased_until is null or leased_until < now()) and not_before <= ${time}::bigint
        for update skip locked
      ) due
      where coalesce(
        greatest(pace.next_at, (select max(rest_until) from outbox where destination = queues.destination)), 0
      ) <= ${time}::bigint
    )
    update outbox set leased_by = ${workerId}, leased_until = now() + ${LEASE_MS}::int * interval '1 ms'
    where id = any(array(select id from picked))
    returning id, message_id as "messageId", project_id as "projectId", handler, destination, subject, payload,
      failing_since as "failingSince"`;
}

/** Moves the end of this worker's leases; 0 gives them up. */
export async function extendLeases(workerId: string, ids: number[], forMs: number): Promise<void> {
  if (ids.length === 0) return;
  await db().$client`
    update outbox set leased_until = now() + ${forMs}::int * interval '1 ms'
    where id in (
      select id from outbox where id = any(${ids}::bigint[]) and leased_by = ${workerId} for update skip locked
    )`;
}

/** How many messages are due or overdue, and when the next wait ends. */
export async function surveyOutbox(since: number): Promise<{ due: number; nextAt: number | null }> {
  const [survey] = await db().$client<[{ due: number; nextAt: number | null }]>`
    select count(*) filter (where not_before <= ${since}::bigint or failures > 0) as due,
      least(
        min(not_before) filter (where not_before > ${since}::bigint),
        min(rest_until) filter (where rest_until > ${since}::bigint),
        (select min(next_at) from outbox_paces where next_at > ${since}::bigint)
      ) as "nextAt"
    from outbox`;
  return survey;
}
