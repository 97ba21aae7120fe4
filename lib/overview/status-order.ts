import { and, sql, type SQL } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { db } from '@/lib/platform/database/client';
import type { Status } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';
import type { StatusCounts } from './contracts';

/** A service has the first of these that any of its checks has. */
const WORST_FIRST = ['down', 'degraded', 'unknown', 'up', 'pending', 'paused'] as const satisfies Status[];

const order = sql.raw(`'{${WORST_FIRST.join()}}'::text[]`);

export const checkRank = sql<number>`array_position(${order}, ${checks.status})`;

/** Over a group of checks; `pending` when there are none. */
export const worstRank = sql<number>`coalesce(min(${checkRank}), array_position(${order}, 'pending'))`;

/** The services that a critical rule holds down, as it does on the status page. */
const downByRule = sql`select service_id from alerts
  where cleared_at is null and severity = 'critical' and check_id is null and service_id is not null`;

/** Over a service joined with its checks. */
export const serviceRank = sql<number>`case when services.id in (${downByRule}) then 1 else ${worstRank} end`;

export async function isAnyDownByRule(among: SQL): Promise<boolean> {
  return (await db().$count(services, and(among, sql`services.id in (${downByRule})`))) > 0;
}

export function statusOfRank(rank: number): Status {
  return WORST_FIRST[rank - 1]!;
}

export function rankOf(status: Status): number {
  return WORST_FIRST.indexOf(status) + 1;
}

export function countsOf(groups: { rank: number; count: number }[]): StatusCounts {
  const counts = { up: 0, degraded: 0, down: 0, pending: 0, unknown: 0, paused: 0 };
  for (const { rank, count } of groups) counts[statusOfRank(rank)] += count;
  return counts;
}
