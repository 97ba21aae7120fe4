import { db } from '@/lib/platform/database/client';
import type { Beat } from '../contracts';
import { detailsKeptFrom } from './details';
import type { CheckRef } from './run';

/** Down and degraded runs before a time, newest first: `limit` of them, and any that share the last one's time. */
export async function failuresBefore(
  check: CheckRef,
  before: number | undefined,
  limit: number,
): Promise<Beat[]> {
  const keptFrom = await detailsKeptFrom();
  const failures = await db().$client<Beat[]>`
    select ts, status, latency_ms as "latencyMs", detail from run_details
    where serial = ${check.serial} and status in ('down', 'degraded')
      and ts >= ${keptFrom} and ts < ${before ?? Number.MAX_SAFE_INTEGER}
    order by ts desc fetch first (${limit}::int) rows with ties`;
  return [...failures];
}
