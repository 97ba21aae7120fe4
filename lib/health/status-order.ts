import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import type { Status } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';

/** A service has the first of these that any of its checks has. */
const WORST_FIRST = ['down', 'degraded', 'unknown', 'up', 'pending', 'paused'] as const satisfies Status[];

const order = sql.raw(`'{${WORST_FIRST.join()}}'::text[]`);

export const checkRank = sql<number>`array_position(${order}, ${checks.status})`;

/** Over a group of checks; `pending` when there are none. */
export const worstRank = sql<number>`coalesce(min(${checkRank}), array_position(${order}, 'pending'))`;

/** The services that a critical rule or objective holds down, as it does on the status page. */
const downByRule = sql`select service_id from alerts
  where cleared_at is null and severity = 'critical' and check_id is null and service_id is not null`;

const burning = sql`select service_id from slo_watches where burns or raised <> '{}'`;
const alertRank = sql<
  number | null
>`case when services.id in (${downByRule}) then 1 when services.id in (${burning}) then 2 end`;

const lately = { getSQL: () => sql`${now() - HOUR}::bigint` };

/** Without checks, telemetry shows that a service is alive. */
const heardRank = sql`array_position(${order},
  case when services.last_seen_at >= ${lately} then 'up' when services.last_seen_at > 0 then 'unknown' end)`;
const ownRank = sql`case when count(${checks.id}) = 0 then coalesce(${heardRank}, ${worstRank}) else ${worstRank} end`;

/** Over a service joined with its checks. */
export const serviceRank = sql<number>`least(${alertRank}, ${ownRank})`;

/** The worst that rules, objectives and telemetry say of some services; Infinity when they say nothing. */
export async function readRankBesideChecks(among: SQL | undefined): Promise<number> {
  const [row] = await db()
    .select({
      rank: sql<number | null>`min(least(${alertRank}, nullif(${heardRank}, ${rankOf('unknown')})))`,
    })
    .from(services)
    .where(and(among, isNull(services.archivedAt)));
  return row?.rank ?? Infinity;
}

export async function readServiceStatus(serviceId: string, calledRank: SQL = sql`null`): Promise<Status> {
  const [row] = await db()
    .select({ rank: sql<number>`least(${serviceRank}, ${calledRank})` })
    .from(services)
    .leftJoin(checks, and(eq(checks.serviceId, services.id), isNull(checks.archivedAt)))
    .where(eq(services.id, serviceId))
    .groupBy(services.id);
  return row ? statusOfRank(row.rank) : 'pending';
}

export function statusOfRank(rank: number): Status {
  return WORST_FIRST[rank - 1]!;
}

export function rankOf(status: Status): number {
  return WORST_FIRST.indexOf(status) + 1;
}

export function countsOf(groups: { rank: number; count: number }[]): Record<Status, number> {
  const counts = { up: 0, degraded: 0, down: 0, pending: 0, unknown: 0, paused: 0 };
  for (const { rank, count } of groups) counts[statusOfRank(rank)] += count;
  return counts;
}
