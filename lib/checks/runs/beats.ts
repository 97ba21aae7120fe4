import { and, eq, gte } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { Beat } from '../contracts';
import { latencyOf, type CheckRef } from './run';
import { newestRawRuns } from './run-series';
import { runDetails } from './schema';

/** The newest runs that retention has left, oldest first. */
export async function newestBeats(check: CheckRef, count: number): Promise<Beat[]> {
  const runs = await newestRawRuns(check, count);
  if (!runs[0]) return [];
  const rows = await db()
    .select({ ts: runDetails.ts, detail: runDetails.detail })
    .from(runDetails)
    .where(and(eq(runDetails.serial, check.serial), gte(runDetails.ts, runs[0].ts)));
  const details = new Map(rows.map((row) => [row.ts, row.detail]));
  return runs.map((run) => ({
    ts: run.ts,
    status: run.status,
    ...(run.excused && { excused: true }),
    latencyMs: latencyOf(run),
    detail: details.get(run.ts) ?? null,
  }));
}
