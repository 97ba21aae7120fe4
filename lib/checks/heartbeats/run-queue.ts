import { db, type Database } from '@/lib/platform/database/client';
import { recordRuns, type CheckRef, type Run } from '../runs/record';

/** Commits runs together with the states that follow from them, which the batch writer cannot. */
export async function queueRuns(tx: Database, runs: Run[]): Promise<void> {
  if (runs.length === 0) return;
  await tx.$client`insert into heartbeat_run_queue (entries) values (${JSON.stringify(runs)})`;
}

/**
 * Moves queued runs into history, and returns their checks. Their receipts make a repeat harmless.
 * A run is a job's unless it says otherwise.
 */
export async function recordQueuedRuns(): Promise<CheckRef[]> {
  const sql = db().$client;
  const batches = await sql<{ id: number; entries: string }[]>`
    select id, entries from heartbeat_run_queue order by id limit 5`;
  const ran: CheckRef[] = [];
  for (const { id, entries } of batches) {
    const runs = JSON.parse(entries) as Run[];
    await recordRuns(runs.map((run) => ({ isJob: true, ...run })));
    await sql`delete from heartbeat_run_queue where id = ${id}`;
    for (const { check } of runs) ran.push(check);
  }
  return ran;
}
