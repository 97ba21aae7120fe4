import { and, arrayContains, eq, getTableColumns, gt, inArray, isNull, or, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { services } from '@/lib/services/schema';
import type { HoldInput, HoldKind } from './input';
import { holds, type Hold } from './schema';

export interface ScopedHold extends Hold {
  /** Those that its name stands for now. Empty for the scope `all`. */
  serviceIds: string[];
}

/** The names of a project's hosts, which only a higher floor knows. */
export type HostNames = (database: Database, projectId: string) => Promise<string[]>;

const activeIn = sql`select id from services where project_id = holds.project_id and archived_at is null`;

const serviceIds = sql<string[]>`case holds.scope
  when 'service' then array(${activeIn} and name = holds.name)
  when 'host' then array(${activeIn} and hosts @> array[holds.name])
  else '{}' end`;

/** The holds that may have a window after a time, archived ones too. */
export function findHolds(
  database: Database,
  projectIds: string[],
  after: number,
  kind?: HoldKind,
): Promise<ScopedHold[]> {
  return database
    .select({ ...getTableColumns(holds), serviceIds })
    .from(holds)
    .where(
      and(
        inArray(holds.projectId, projectIds),
        or(isNull(holds.overBy), gt(holds.overBy, after)),
        kind && eq(holds.kind, kind),
      ),
    )
    .orderBy(holds.createdAt, holds.id);
}

/** With neither a service nor a host, only a hold on everything covers. */
export function covers(
  hold: ScopedHold,
  projectId: string,
  serviceId: string | null,
  host?: string | null,
): boolean {
  if (hold.projectId !== projectId) return false;
  if (hold.scope === 'host' && hold.name === host) return true;
  return hold.scope === 'all' || (serviceId !== null && hold.serviceIds.includes(serviceId));
}

/** Why a hold would cover nothing, if so. */
export async function unknownName(
  database: Database,
  projectId: string,
  { scope, name }: HoldInput,
  hostNames: HostNames,
): Promise<string | null> {
  if (!name) return null;
  if (scope === 'host' && (await hostNames(database, projectId)).includes(name)) return null;
  const named = scope === 'host' ? arrayContains(services.hosts, [name]) : eq(services.name, name);
  if (
    await database.$count(
      services,
      and(eq(services.projectId, projectId), isNull(services.archivedAt), named),
    )
  )
    return null;
  return scope === 'service' ? 'is not the name of a service' : 'is not the name of a host';
}
