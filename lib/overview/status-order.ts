import { sql } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import type { Status } from '@/lib/platform/fields';
import type { StatusCounts } from './contracts';

/** A service has the first of these that any of its checks has. */
const WORST_FIRST = ['down', 'degraded', 'unknown', 'up', 'pending', 'paused'] as const satisfies Status[];

const order = sql.raw(`'{${WORST_FIRST.join()}}'::text[]`);

export const checkRank = sql<number>`array_position(${order}, ${checks.status})`;

/** Over a group of checks; `pending` when there are none. */
export const worstRank = sql<number>`coalesce(min(${checkRank}), array_position(${order}, 'pending'))`;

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
