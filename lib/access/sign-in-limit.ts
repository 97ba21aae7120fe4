import { db } from '@/lib/platform/database/client';
import { clientNetwork } from '@/lib/platform/http/client-address';
import { Problem } from '@/lib/platform/http/problem';

const BURST = 10;

/** Takes one attempt from the sender's allowance, which regains one each second. A `purpose` has its own. */
export async function spendSignInAttempt(request: Request, purpose = ''): Promise<void> {
  const bucket = purpose + (await clientNetwork(request));
  const spent = await db().$client`
    insert into sign_in_limits as limits (address, full_at) values (${bucket}, now() + interval '1 s')
    on conflict (address) do update set full_at = greatest(limits.full_at, now()) + interval '1 s'
    where limits.full_at <= clock_timestamp() + ${BURST - 1}::int * interval '1 s'`;
  if (spent.count === 0) throw new Problem(429, 'too many attempts; wait a moment and try again');
}

export async function pruneSignInLimits(): Promise<void> {
  await db().$client`delete from sign_in_limits where full_at < now()`;
}
