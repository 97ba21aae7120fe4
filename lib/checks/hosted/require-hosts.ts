import { liveHostsIn } from '@/lib/hosts/find';
import { hosts } from '@/lib/hosts/schema';
import type { Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { hostNameOf } from '../definition';
import type { CheckInput } from '../input';

export const unknownHost = (name: string) =>
  invalid(
    'from',
    `names no known host ("${name}"); add it first, or leave this out to check from kogut itself`,
  );

/** Refuses a `from` that is not a host of the project. */
export async function requireHosts(tx: Database, projectId: string, inputs: CheckInput[]): Promise<void> {
  const wanted = inputs.flatMap((input) => hostNameOf(input) ?? []);
  if (wanted.length === 0) return;
  const rows = await tx
    .select({ name: hosts.name })
    .from(hosts)
    .where(liveHostsIn([projectId]));
  const known = new Set(rows.map(({ name }) => name));
  const missing = wanted.find((name) => !known.has(name));
  if (missing) throw unknownHost(missing);
}
