import { and, eq, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { Caller } from '@/lib/platform/operations/caller';
import { isUseNews } from '../last-use';
import { serviceAccounts, serviceKeys } from './schema';

export async function findKeyCaller(hash: string): Promise<Caller | null> {
  const [found] = await db()
    .select({ key: serviceKeys, account: serviceAccounts })
    .from(serviceKeys)
    .innerJoin(serviceAccounts, eq(serviceAccounts.id, serviceKeys.accountId))
    .where(and(eq(serviceKeys.hash, hash), isNull(serviceAccounts.archivedAt)));
  if (!found) return null;
  if (isUseNews(found.key.lastUsedAt)) {
    await db().update(serviceKeys).set({ lastUsedAt: now() }).where(eq(serviceKeys.id, found.key.id));
  }
  const { id, name, role, projectIds } = found.account;
  return { kind: 'key', id, name: `service account "${name}"`, role, projectIds };
}
