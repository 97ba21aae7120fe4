import { isDeepStrictEqual } from 'node:util';
import { SECOND } from '@/lib/platform/duration';
import { subscribe } from '@/lib/platform/live/events';
import { startLoop, type Running } from '@/lib/platform/running';
import { callTheRoll, claimShards, giveUpLease, LEASES, renewLease, type Lease } from './leases';
import { shareOf } from './shards';

const RENEW_MS = 3 * SECOND;
const RETRY_MS = 500;

export interface ShardHolder {
  /** Runs the checks of exactly these shards. */
  hold(shards: number[]): void;
  /** Stores what has to be stored before another worker may take over. */
  settle(): Promise<void>;
  onRenewed(): void;
  onLost(): void;
}

/** Keeps this worker's even share of the shards. While the database is away, it keeps what it has. */
export async function startSharing(workerId: string, holder: ShardHolder): Promise<Running> {
  let early: NodeJS.Timeout | undefined;
  let renewedAt = -Infinity;

  async function rebalance(own: Lease, others: Lease[]) {
    const living = others.filter(({ leftMs }) => leftMs > 0);
    const taken = new Set(living.flatMap(({ shards }) => shards));
    const share = shareOf(workerId, [workerId, ...living.map((lease) => lease.workerId)]);
    const wanted = share.filter((shard) => !taken.has(shard));
    if (living.length === others.length && isDeepStrictEqual(wanted, own.shards))
      return holder.hold(own.shards);

    const kept = own.shards.filter((shard) => wanted.includes(shard));
    holder.hold(kept);
    if (kept.length < own.shards.length) await holder.settle();
    holder.hold(await claimShards(workerId, wanted));
  }

  /** Returns how soon something may have to be done. */
  async function renew(): Promise<number> {
    const leases = await renewLease(workerId);
    const own = leases.find((lease) => lease.workerId === workerId);
    if (own) holder.onRenewed();
    else holder.onLost();
    // What kept this worker from renewing may have kept the others too.
    const missedARenewal = performance.now() - renewedAt > 2 * RENEW_MS;
    renewedAt = performance.now();
    if (!own || missedARenewal) {
      await callTheRoll(workerId);
      return 0;
    }
    const others = leases.filter((lease) => lease !== own);
    await rebalance(own, others);
    return Math.min(...others.map(({ leftMs }) => leftMs));
  }

  const loop = startLoop('check leases', RENEW_MS, async () => {
    let soonMs = RETRY_MS;
    try {
      soonMs = await renew();
    } finally {
      clearTimeout(early);
      if (soonMs < RENEW_MS) early = setTimeout(() => loop.wake(), Math.max(0, soonMs) + 10);
    }
  });
  const subscription = await subscribe(LEASES, () => loop.wake());
  loop.wake();

  return {
    async stop() {
      await subscription.stop();
      await loop.stop();
      clearTimeout(early);
      holder.hold([]);
      await holder.settle();
      await giveUpLease(workerId);
    },
  };
}
