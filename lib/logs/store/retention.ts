import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { floorTo } from '@/lib/platform/storage/align';
import { dropPartitionsBefore } from '@/lib/platform/storage/partitions';
import { logBatches } from '../schema';

/** How long a pattern is remembered after its last line expired, so that its return is not news. */
const PATTERN_KEPT_MS = 90 * DAY;

export async function logsKeptFrom(): Promise<number> {
  return floorTo(now() - (await retentionSetting.read()).logsMs, DAY);
}

export async function expireLogs(): Promise<void> {
  const keptFrom = await logsKeptFrom();
  await dropPartitionsBefore(logBatches, keptFrom);
  const sql = db().$client;
  await sql`delete from log_counts where bucket < ${keptFrom}`;
  await sql`delete from log_patterns where last_seen < ${keptFrom - PATTERN_KEPT_MS}`;
}
