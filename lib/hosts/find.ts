import { and, eq, inArray, isNull } from 'drizzle-orm';
import { onlyOne } from '@/lib/access/only-one';
import { db, type Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { hosts, type Host } from './schema';

export const liveHostsIn = (projectIds: readonly string[]) =>
  and(inArray(hosts.projectId, projectIds), isNull(hosts.archivedAt));

export async function findHost(
  projectIds: readonly string[],
  name: string,
  tx: Database = db(),
): Promise<Host | undefined> {
  const found = await tx
    .select()
    .from(hosts)
    .where(and(liveHostsIn(projectIds), eq(hosts.name, name)));
  return onlyOne(tx, found, `host ${name}`);
}

export async function hostNames(tx: Database, projectId: string): Promise<string[]> {
  const rows = await tx
    .select({ name: hosts.name })
    .from(hosts)
    .where(liveHostsIn([projectId]));
  return rows.map(({ name }) => name);
}

export async function requireHost(projectIds: readonly string[], name: string, tx?: Database): Promise<Host> {
  const host = await findHost(projectIds, name, tx);
  if (!host) throw notFound('host');
  return host;
}
