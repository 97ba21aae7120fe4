import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { db } from '@/lib/platform/database/client';
import { services } from '@/lib/services/schema';
import { rankOf, serviceRank, statusOfRank } from '../status-order';
import { isOnlyCalled, statusByCalls } from './called-status';
import type { Edge, MapNode } from './contracts';
import { traitColumns } from './traits';

export const withIds = (ids: string[]) => sql`services.id = any(${sql.param([...new Set(ids)])}::text[])`;

export const worstFirst = (a: MapNode, b: MapNode) => rankOf(a.status) - rankOf(b.status);

/** Worst first. A database or host without checks or telemetry of its own is judged by the `edges` to it. */
export async function readMapNodes(where: SQL | undefined, edges: Edge[] = []): Promise<MapNode[]> {
  const rows = await db()
    .select({
      id: services.id,
      project: services.projectId,
      name: services.name,
      rank: serviceRank,
      isOnlyCalled,
      ...traitColumns,
    })
    .from(services)
    .leftJoin(checks, and(eq(checks.serviceId, services.id), isNull(checks.archivedAt)))
    .where(and(isNull(services.archivedAt), where))
    .groupBy(services.id)
    .orderBy(sql`lower(${services.name})`);
  const byCalls = statusByCalls(edges);
  return rows
    .map(({ rank, isOnlyCalled, ...node }) => {
      const own = statusOfRank(rank);
      const isAlerted = own === 'down' || own === 'degraded';
      return { ...node, status: (isOnlyCalled && !isAlerted && byCalls(node.id)) || own };
    })
    .sort(worstFirst);
}
