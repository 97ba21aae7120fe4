import { and, eq, isNull, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { lock, type Database } from '@/lib/platform/database/client';
import { invalid, notFound, ownedByFile } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import type { Role } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { PEOPLE_LOCK, type Rights } from '../people/change';
import { announceRights } from '../people/limits';
import { listServiceAccounts } from './list';
import { serviceAccounts, serviceKeys } from './schema';

async function lockEditable(tx: Database, id: string) {
  await lock(tx, PEOPLE_LOCK);
  const [account] = await tx
    .select()
    .from(serviceAccounts)
    .where(and(eq(serviceAccounts.id, id), isNull(serviceAccounts.archivedAt)));
  if (!account) throw notFound('service account');
  if (account.source === 'file') throw ownedByFile('service account');
  return account;
}

async function announced(tx: Database, id: string) {
  await announceRights(tx, id);
  return (await listServiceAccounts(tx, id))[0]!;
}

export async function addServiceAccount(
  tx: Database,
  fields: { name: string; role: Role; projectIds: string[] | null },
) {
  await lock(tx, PEOPLE_LOCK);
  const [namesake] = await tx
    .select()
    .from(serviceAccounts)
    .where(sql`lower(${serviceAccounts.name}) = lower(${fields.name})`);
  if (namesake?.archivedAt === null) throw invalid('name', 'is taken by another service account', 409);
  // An archived one gives up its name, and its keys must not come back to life with it.
  if (namesake) await tx.delete(serviceAccounts).where(eq(serviceAccounts.id, namesake.id));
  const id = namesake?.id ?? newId();
  await tx.insert(serviceAccounts).values({ ...fields, id, source: 'panel', createdAt: now() });
  return announced(tx, id);
}

export async function changeServiceAccount(tx: Database, id: string, wanted: Rights) {
  const account = await lockEditable(tx, id);
  const { role = account.role, projectIds = account.projectIds } = wanted;
  await tx.update(serviceAccounts).set({ role, projectIds }).where(eq(serviceAccounts.id, id));
  return announced(tx, id);
}

export async function removeServiceAccount(tx: Database, id: string): Promise<void> {
  await lockEditable(tx, id);
  await tx.delete(serviceAccounts).where(eq(serviceAccounts.id, id));
  await announceRights(tx, id);
}

export async function addKey(tx: Database, accountId: string, description: string | null) {
  await lockEditable(tx, accountId);
  const id = newId();
  const key = newToken('kg_');
  await tx.insert(serviceKeys).values({ id, accountId, description, hash: hashToken(key), createdAt: now() });
  await announceRights(tx, accountId);
  return { id, key };
}

export async function removeKey(tx: Database, id: string): Promise<void> {
  const [key] = await tx.select().from(serviceKeys).where(eq(serviceKeys.id, id));
  if (!key) throw notFound('key');
  await lockEditable(tx, key.accountId);
  await tx.delete(serviceKeys).where(eq(serviceKeys.id, id));
  await announceRights(tx, key.accountId);
}
