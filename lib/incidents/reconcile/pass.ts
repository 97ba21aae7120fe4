import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { askForDiagnoses } from '../diagnosis-agenda';
import { withIncidentsLocked } from '../lock';
import type { LoadHosted } from '../review/hosting';
import type { Scope } from '../review/load';
import { review } from '../review/pass';
import { decide } from './decide';
import { loadState, takeChanges } from './load';
import { throughLulls } from './lulls';
import { storeDecisions } from './store';

/** Small enough that deciding and encoding one never holds up the worker's checks. */
const SLICE = 500;

/** Resolves to whether more may be waiting. */
async function reconcileSlice(tx: Database, scope: Omit<Scope, 'now'>): Promise<boolean> {
  const { projectId } = scope;
  const time = now();
  const unread = await takeChanges(tx, projectId, SLICE);
  const caughtUp = unread.length < SLICE;
  const changes = await throughLulls(tx, projectId, unread, caughtUp ? time : null);
  const state = await loadState(tx, { projectId, changes, now: time, limit: caughtUp ? SLICE : 0 });
  const decisions = decide(state, { changes, now: time, caughtUp, newId });
  await storeDecisions(tx, projectId, decisions);
  await askForDiagnoses(tx, scope, decisions.timeline);
  if (!caughtUp || decisions.incidents.size >= SLICE) return true;
  // Only now, so that nobody hears of what an unread change explains or ends.
  await review(tx, scope);
  return false;
}

/** When each project next has work. */
function readAgenda(thorough: boolean) {
  return db().$client<{ id: string; at: number }[]>`
    select project_id as id, min(at) as at from (
      select project_id, 0::bigint as at from alert_changes
      union all select project_id, ends_at from alert_lulls
      union all select project_id, review_at from incidents where review_at is not null
      union all select project_id, case when ${thorough}::boolean then 0 else settles_at end
        from incidents where resolved_at is null and (${thorough}::boolean or settles_at is not null)
    ) work group by project_id`;
}

/**
 * Brings every project's incidents up to date with its alerts and the clock, and resolves to when that is
 * next needed. A thorough pass also reviews those that did not change.
 */
export async function reconcile(
  loadHosted: LoadHosted,
  { thorough = false, awaitsCause = false } = {},
): Promise<number> {
  const agenda = await readAgenda(thorough);
  // Projects take turns, so that one's flood does not hold up another's first alert.
  const turns = agenda.filter(({ at }) => at <= now()).map(({ id }) => id);
  for (const id of turns) {
    if (
      await withIncidentsLocked(id, (tx) =>
        reconcileSlice(tx, { projectId: id, thorough, loadHosted, awaitsCause }),
      )
    )
      turns.push(id);
  }
  return Math.min(...(turns.length > 0 ? await readAgenda(false) : agenda).map(({ at }) => at));
}
