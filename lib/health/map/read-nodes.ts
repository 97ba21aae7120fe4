import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { db } from '@/lib/platform/database/client';
import type { Status } from '@/lib/platform/fields';
import { entryOf } from '@/lib/platform/storage/entry';
import { services } from '@/lib/services/schema';
import { rankOf, serviceRank, statusOfRank } from '../status-order';
import type { Edge, MapNode } from './contracts';
import { traitColumns } from './traits';

export const withIds = (ids: string[]) => sql`services.id = any(${sql.param([...new Set(ids)])}::text[])`;

export const worstFirst = (a: MapNode, b: MapNode) => rankOf(a.status) - rankOf(b.status);

const FAILING = 0.05;
const DEAD = 0.9;

/** Nothing but the calls to it tells how it is doing. */
const isOnlyCalled = sql<boolean>`count(${checks.id}) = 0 and services.id not in (select service_id from service_identities)`;

function statusByCalls(edges: Edge[]) {
  const sums = new Map<string, { rps: number; failed: number }>();
  for (const { toId, rps, errorRate } of edges) {
    const sum = entryOf(sums, toId, () => ({ rps: 0, failed: 0 }));
    sum.rps += rps ?? 0;
    sum.failed += (rps ?? 0) * (errorRate ?? 0);
  }
  return (id: string): Status | undefined => {
    const { rps = 0, failed = 0 } = sums.get(id) ?? {};
    if (rps === 0) return undefined;
    return failed >= DEAD * rps ? 'down' : failed >= FAILING * rps ? 'degraded' : 'up';
  };
}

/** Worst first. A database or host without checks or telemetry of its own is judged by the `edges` to it. */
export async function readMapNodes(where: SQL | undefined, edges: Edge[] = []): Promise<MapNode[]> {
  const rows = await db()
    .select({ id: services.id, name: services.name, rank: serviceRank, isOnlyCalled, ...traitColumns })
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
