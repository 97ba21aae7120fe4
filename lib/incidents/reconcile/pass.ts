import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { withIncidentsLocked } from '../lock';
import { decide } from './decide';
import { loadState, takeChanges } from './load';
import { storeDecisions } from './store';

/** Small enough that deciding and encoding one never holds up the worker's checks. */
const SLICE = 500;

/** Resolves to whether more may be waiting. */
async function reconcileSlice(tx: Database, projectId: string): Promise<boolean> {
  const time = now();
  const changes = await takeChanges(tx, projectId, SLICE);
  const caughtUp = changes.length < SLICE;
  const state = await loadState(tx, { projectId, changes, now: time, limit: caughtUp ? SLICE : 0 });
  const decisions = decide(state, { changes, now: time, caughtUp, newId });
  await storeDecisions(tx, projectId, decisions);
  return !caughtUp || decisions.incidents.size >= SLICE;
}

/** Brings every project's incidents up to date with its alerts and the clock. */
export async function reconcile(): Promise<void> {
  const rows = await db().$client<{ id: string }[]>`
    select project_id as id from alert_changes
    union select project_id from incidents where resolved_at is null and settles_at <= ${now()}::bigint`;
  // Projects take turns, so that one's flood does not hold up another's first alert.
  const turns = rows.map(({ id }) => id);
  for (const projectId of turns) {
    if (await withIncidentsLocked(projectId, (tx) => reconcileSlice(tx, projectId))) turns.push(projectId);
  }
}
