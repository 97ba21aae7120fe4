import { and, eq, inArray, isNull, sql } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { notFound, ownedByFile, Problem } from '@/lib/platform/http/problem';
import { services } from '@/lib/services/schema';
import { checks, type Check } from './schema';

/** One parameter however many ids there are. */
export const hasIdAmong = (ids: string[]) => sql`${checks.id} = any(${sql.param(ids)}::text[])`;

export async function requireCheck(projectIds: string[], id: string): Promise<Check & { service: string }> {
  const [row] = await db()
    .select({ check: checks, service: services.name })
    .from(checks)
    .innerJoin(services, eq(services.id, checks.serviceId))
    .where(and(eq(checks.id, id), inArray(checks.projectId, projectIds), isNull(checks.archivedAt)));
  if (!row) throw notFound('check');
  return { ...row.check, service: row.service };
}

export async function existingChecks(ids: string[]): Promise<Set<string>> {
  const rows = await db()
    .select({ id: checks.id })
    .from(checks)
    .where(and(hasIdAmong(ids), isNull(checks.archivedAt)));
  return new Set(rows.map(({ id }) => id));
}

/** Locks in one order, so that bulk writers wait for each other instead of deadlocking. */
export function lockChecks(tx: Database, ids: string[]): Promise<Check[]> {
  return tx.select().from(checks).where(hasIdAmong(ids)).orderBy(checks.id).for('no key update');
}

/** Locks a check that the API may change. */
export async function lockPanelCheck(tx: Database, projectId: string, id: string): Promise<Check> {
  const [check] = await lockChecks(tx, [id]);
  if (check?.projectId !== projectId || check.archivedAt !== null) throw notFound('check');
  if (check.source === 'file') throw ownedByFile('check');
  if (check.source === 'host')
    throw new Problem(409, "this check is defined in an agent's file; change it there");
  return check;
}
