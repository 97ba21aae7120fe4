import type { Database } from '@/lib/platform/database/client';
import { alignAlerts } from './alerts';
import { refreshPanels } from './announce';
import { recordChanges } from './changes';
import { lockChecks } from './find';
import { STATE_FIELDS, type Transition } from './state';
import { updateRows } from './write-rows';

export interface StateUpdate extends Transition {
  id: string;
  /** Of the definition that the state was derived from. */
  revision: number;
  /** The changes waited for the database, so even an outage that is over by now has yet to be told. */
  wasHeld?: boolean;
}

/**
 * Stores new states with their history and alerts. Unless the changes were held, alerts follow the last
 * state only, so a backlog pages nobody. Returns the ids of checks that were changed or deleted meanwhile.
 */
export async function commitStates(tx: Database, updates: StateUpdate[]): Promise<string[]> {
  const stored = await lockChecks(
    tx,
    updates.map(({ id }) => id),
  );
  const byId = new Map(stored.map((check) => [check.id, check]));
  const outdated: string[] = [];
  const accepted = updates.flatMap(({ id, revision, state, changes, wasHeld }) => {
    const before = byId.get(id);
    const held = wasHeld ? changes : [];
    if (before?.revision === revision) return [{ before, after: { ...before, ...state }, changes, held }];
    outdated.push(id);
    return [];
  });

  await updateRows(
    tx,
    accepted.map(({ after }) => after),
    STATE_FIELDS,
  );
  await recordChanges(tx, accepted);
  await alignAlerts(tx, accepted);
  await refreshPanels(
    tx,
    accepted.flatMap(({ after, changes }) => (changes.length > 0 ? [after] : [])),
  );
  return outdated;
}
