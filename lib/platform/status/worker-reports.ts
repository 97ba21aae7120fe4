import { inArray, lt, sql } from 'drizzle-orm';
import { db } from '../database/client';
import type { registry } from '../metrics';
import { runningWorkerIds } from '../workers/presence';
import { workers } from '../workers/schema';

type Report = Awaited<ReturnType<typeof registry.getMetricsAsJSON>>;

/** The registry of each running worker, as it last stored it. */
export async function runningWorkerReports(): Promise<Report[]> {
  const isRunning = inArray(workers.id, await runningWorkerIds());
  const rows = await db().select({ metrics: workers.metrics }).from(workers).where(isRunning);
  return rows.map(({ metrics }) => metrics as Report);
}

/** Forgets workers that died without saying so. */
export async function pruneWorkers(): Promise<void> {
  const isLongGone = lt(workers.seenAt, sql`now() - interval '10 min'`);
  await db().delete(workers).where(isLongGone);
}
