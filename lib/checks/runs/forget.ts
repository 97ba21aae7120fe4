import type { Database } from '@/lib/platform/database/client';
import type { CheckRef } from './run';

/**
 * Call it in the transaction that deletes the checks. Their runs leave every figure at once; the worker
 * then clears their series and rollups, which may be many.
 */
export async function forgetRuns(tx: Database, checks: CheckRef[]): Promise<void> {
  const serials = checks.map((check) => check.serial);
  await tx.$client`delete from run_details where serial = any(${serials}::int[])`;
  await tx.$client`delete from postgres_readings where serial = any(${serials}::int[])`;
  // The worker looks for deleted checks among the tallied ones, and these may be too new for that.
  await tx.$client`
    insert into tallied_checks (serial, check_id)
    select * from unnest(${serials}::int[], ${checks.map((check) => check.id)}::text[]) order by 1
    on conflict do nothing`;
}
