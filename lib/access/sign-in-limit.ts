import ipaddr from 'ipaddr.js';
import { db } from '@/lib/platform/database/client';
import { clientAddress } from '@/lib/platform/http/client-address';
import { Problem } from '@/lib/platform/http/problem';

const BURST = 10;

function bucketOf(address: string | null): string {
  // Callers that cannot be told apart share one allowance.
  if (address === null) return 'unknown';
  // One subscriber holds a whole /64.
  return address.includes(':') ? ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString() : address;
}

/** Takes one attempt from the sender's allowance, which regains one each second. */
export async function spendSignInAttempt(request: Request): Promise<void> {
  const bucket = bucketOf(await clientAddress(request));
  const spent = await db().$client`
    insert into sign_in_limits as limits (address, full_at) values (${bucket}, now() + interval '1 s')
    on conflict (address) do update set full_at = greatest(limits.full_at, now()) + interval '1 s'
    where limits.full_at <= clock_timestamp() + ${BURST - 1}::int * interval '1 s'`;
  if (spent.count === 0) throw new Problem(429, 'too many attempts; wait a moment and try again');
}

export async function pruneSignInLimits(): Promise<void> {
  await db().$client`delete from sign_in_limits where full_at < now()`;
}
