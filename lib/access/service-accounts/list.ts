import { and, asc, eq, isNull } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { limitNamer } from '../people/limits';
import type { ServiceAccountRow } from './contracts';
import { serviceAccounts, serviceKeys } from './schema';

export async function listServiceAccounts(database: Database, onlyId?: string): Promise<ServiceAccountRow[]> {
  const accounts = await database
    .select()
    .from(serviceAccounts)
    .where(and(isNull(serviceAccounts.archivedAt), onlyId ? eq(serviceAccounts.id, onlyId) : undefined))
    .orderBy(asc(serviceAccounts.name));
  const keys = await database
    .select()
    .from(serviceKeys)
    .orderBy(asc(serviceKeys.createdAt), asc(serviceKeys.id));
  const namesOf = await limitNamer(database);
  return accounts.map((account) => ({
    ...account,
    projects: namesOf(account.projectIds),
    managed: account.source === 'file',
    keys: keys.filter(({ accountId }) => accountId === account.id),
  }));
}
