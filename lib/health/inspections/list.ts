import { and, eq, getTableColumns, isNull } from 'drizzle-orm';
import { traitColumns } from '@/lib/health/map/traits';
import { db } from '@/lib/platform/database/client';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { services } from '@/lib/services/schema';
import type { InspectedService, listInspectedServices } from './contracts';
import { rankOf, worstFirst } from './fields';
import { inspectServices } from './inspect-services';
import { MOST_ON_REQUEST } from './keep';
import { serviceInspections } from './schema';

type Query = Input<typeof listInspectedServices>['query'];

function matches(
  { name, namespace, types }: Pick<InspectedService, 'name' | 'namespace' | 'types'>,
  query: Query,
) {
  const search = query.search?.toLowerCase() ?? '';
  return (
    namespace === (query.namespace || namespace) &&
    [name, namespace, ...types].some((text) => text.toLowerCase().includes(search))
  );
}

async function listProject(projectId: string, query: Query): Promise<InspectedService[]> {
  const { inspectedAt, status, failing } = serviceInspections;
  const rows = await db()
    .select({ ...getTableColumns(services), ...traitColumns, inspectedAt, status, failing })
    .from(services)
    .leftJoin(serviceInspections, eq(serviceInspections.serviceId, services.id))
    .where(and(eq(services.projectId, projectId), isNull(services.archivedAt)))
    .orderBy(services.name);
  const matching = rows.filter((row) => matches(row, query));
  if (matching.length <= MOST_ON_REQUEST) return inspectServices(matching);
  return matching.map((row) => ({
    ...row,
    project: projectId,
    status: row.status ?? 'unknown',
    failing: row.failing ?? [],
  }));
}

export async function listInspected(
  projectIds: string[],
  query: Query,
): Promise<Output<typeof listInspectedServices>> {
  const { minStatus = 'unknown', offset, limit } = query;
  const all = await Promise.all(projectIds.map((projectId) => listProject(projectId, query)));
  const listed = worstFirst(all.flat().filter(({ status }) => rankOf(status) <= rankOf(minStatus)));
  return { services: listed.slice(offset, offset + limit), total: listed.length };
}
