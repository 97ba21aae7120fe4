import { asc, inArray } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import type { ServiceAccountTable } from '../people/fields';
import { matchSecrets } from '../people/match-secrets';
import { serviceAccounts, serviceKeys } from './schema';

type FileAccount = ServiceAccountTable & { projectIds: string[] | null };

async function syncKeys(tx: Database, accounts: (FileAccount & { id: string })[]): Promise<void> {
  const { pairs, unclaimed } = matchSecrets(
    accounts.flatMap(({ id, name, apiKeys }) =>
      apiKeys.map(({ key, description = null }) => ({
        secret: key,
        about: `a key of the service account "${name}"`,
        fields: { accountId: id, description },
      })),
    ),
    await tx.select().from(serviceKeys).orderBy(asc(serviceKeys.createdAt), asc(serviceKeys.id)),
    (entry, row) => entry.accountId === row.accountId && entry.description === row.description,
  );
  const owned = new Set(accounts.map(({ id }) => id));
  const unlisted = unclaimed.filter(({ accountId }) => owned.has(accountId)).map(({ id }) => id);
  if (unlisted.length > 0) await tx.delete(serviceKeys).where(inArray(serviceKeys.id, unlisted));
  for (const [index, { id = newId(), fields }] of pairs.entries()) {
    await tx
      .insert(serviceKeys)
      // A millisecond apart, so that they are listed in the file's order.
      .values({ ...fields, id, createdAt: now() + index })
      .onConflictDoUpdate({ target: serviceKeys.id, set: fields });
  }
}

/** Returns whether the file has, or had, any service accounts. The caller holds the people lock. */
export async function syncFileServiceAccounts(tx: Database, listed: FileAccount[]): Promise<boolean> {
  const stored = await tx.select().from(serviceAccounts);
  const ids = new Map(stored.map(({ name, id }) => [name.toLowerCase(), id]));
  const accounts = listed.map((account) => ({
    ...account,
    id: ids.get(account.name.toLowerCase()) ?? newId(),
  }));
  for (const { id, name, role, projectIds } of accounts) {
    const fields = { name, role, projectIds, source: 'file', archivedAt: null } as const;
    await tx
      .insert(serviceAccounts)
      .values({ ...fields, id, createdAt: now() })
      .onConflictDoUpdate({ target: serviceAccounts.id, set: fields });
  }
  await syncKeys(tx, accounts);

  const staying = new Set(accounts.map(({ id }) => id));
  const leaving = stored
    .filter(({ id, source, archivedAt }) => source === 'file' && archivedAt === null && !staying.has(id))
    .map(({ id }) => id);
  if (leaving.length > 0) {
    await tx.update(serviceAccounts).set({ archivedAt: now() }).where(inArray(serviceAccounts.id, leaving));
  }
  return listed.length + leaving.length > 0;
}
