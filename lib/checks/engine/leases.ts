import { db, lock, transaction, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { publish } from '@/lib/platform/live/events';

export const LEASES = 'check-leases';
export const LEASE_MS = 10 * SECOND;
const ROLL_CALL_MS = 1.5 * SECOND;

export interface Lease {
  workerId: string;
  shards: number[];
  leftMs: number;
}

/** A worker that freezes in mid-transaction must not keep the others from taking over. */
function promptly<T>(work: (tx: Database) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await tx.$client`set local idle_in_transaction_session_timeout = '5s'`;
    return work(tx);
  });
}

/** Extends the worker's lease and returns all leases; none when it has lost its own. */
export function renewLease(workerId: string): Promise<Lease[]> {
  return db().$client<Lease[]>`
    with renewed as (
      update check_leases set expires_at = now() + ${LEASE_MS}::int * interval '1 ms'
      where worker_id = ${workerId} returning 1
    )
    select worker_id as "workerId", shards, extract(epoch from expires_at - now())::float8 * 1000 as "leftMs"
    from check_leases where exists (select from renewed)`;
}

/**
 * Joins, and gives every other worker a moment to renew. That finds out a killed predecessor long before
 * its lease would end, and spares the living when the database was away and all leases ran out.
 */
export function callTheRoll(workerId: string): Promise<void> {
  return promptly(async (tx) => {
    await lock(tx, LEASES);
    await tx.$client`
      update check_leases set expires_at = clock_timestamp() + ${ROLL_CALL_MS}::int * interval '1 ms'
      where worker_id <> ${workerId}`;
    await tx.$client`
      insert into check_leases values (${workerId}, '{}', clock_timestamp() + ${LEASE_MS}::int * interval '1 ms')
      on conflict do nothing`;
    await publish(tx, LEASES, null);
  });
}

/** Ends the leases that ran out, and returns the wanted shards that no other worker holds. */
export function claimShards(workerId: string, wanted: number[]): Promise<number[]> {
  return promptly(async (tx) => {
    await lock(tx, LEASES);
    await tx.$client`delete from check_leases where expires_at <= now() and worker_id <> ${workerId}`;
    const [own] = await tx.$client<{ shards: number[] }[]>`
      update check_leases set shards = array(
        select unnest(${wanted}::int[])
        except select unnest(shards) from check_leases where worker_id <> ${workerId}
        order by 1
      ) where worker_id = ${workerId} returning shards`;
    await publish(tx, LEASES, null);
    return own?.shards ?? [];
  });
}

export function giveUpLease(workerId: string): Promise<void> {
  return promptly(async (tx) => {
    await tx.$client`delete from check_leases where worker_id = ${workerId}`;
    await publish(tx, LEASES, null);
  });
}

/** A transaction during which nobody can take the worker's shards. It has none when it lost its lease. */
export function underLease<T>(workerId: string, work: (tx: Database, shards: Set<number>) => Promise<T>) {
  return promptly(async (tx) => {
    const [own] = await tx.$client<{ shards: number[] }[]>`
      select shards from check_leases where worker_id = ${workerId} for key share`;
    return work(tx, new Set(own?.shards));
  });
}
