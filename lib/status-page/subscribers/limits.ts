import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { hashToken } from '@/lib/platform/secrets';

const ALLOWANCES = {
  inbox: { burst: 3, regainMs: 8 * HOUR },
  client: { burst: 20, regainMs: 5 * MINUTE },
  everyone: { burst: 500, regainMs: 30 * SECOND },
};

export const regainSeconds = (kind: keyof typeof ALLOWANCES) => ALLOWANCES[kind].regainMs / SECOND;

/** Takes one request from an allowance. False when none is left. */
export async function spend(tx: Database, kind: keyof typeof ALLOWANCES, who = ''): Promise<boolean> {
  const { burst, regainMs } = ALLOWANCES[kind];
  const time = now();
  const spent = await tx.$client`
    insert into subscription_limits as limits (key, full_at)
    values (${hashToken(`${kind} ${who}`)}, ${time + regainMs}::bigint)
    on conflict (key) do update set full_at = greatest(limits.full_at, ${time}::bigint) + ${regainMs}::bigint
    where limits.full_at <= ${time + (burst - 1) * regainMs}::bigint`;
  return spent.count > 0;
}
