import { isDeepStrictEqual } from 'node:util';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { seal } from '@/lib/platform/secrets';
import { endpointOf } from '@/lib/probes/kinds';
import { alignAlerts, type AlertCause } from './alerts';
import { announceDefinitions } from './announce';
import { recordChanges } from './changes';
import { everyMsOf } from './defaults';
import { hostNameOf, inputOf, isProbed, masked } from './definition';
import { queueDefinitions } from './heartbeats/queue';
import { wakeAgents } from './hosted/topic';
import type { StoredInput } from './input';
import type { Check } from './schema';
import { applyEdit, blankState, STATE_FIELDS, type StateChange } from './state';
import { DEFINITION_COLUMNS, insertRows, updateRows, type NewCheck } from './write-rows';

export interface Definition extends Pick<Check, 'projectId' | 'serviceId' | 'source' | 'fileId'> {
  /** With its secrets, not their masks. */
  input: StoredInput;
}

export interface Revision extends AlertCause {
  changes: StateChange[];
}

function columnsOf({ input, projectId, serviceId, source, fileId }: Definition) {
  const shown = masked(input, 'viewer');
  const { name, kind } = shown;
  const target = 'target' in shown ? shown.target : null;
  const everyMs = everyMsOf(input);
  return {
    projectId,
    serviceId,
    source,
    fileId,
    name,
    kind,
    target,
    everyMs,
    hostName: hostNameOf(input),
    sealedInput: seal(input),
    archivedAt: null,
  };
}

export function newCheck(definition: Definition): NewCheck {
  const createdAt = now();
  const state = blankState(definition.input.paused ? 'paused' : 'pending', createdAt);
  return { id: newId(), revision: 1, createdAt, recheckAt: null, ...columnsOf(definition), ...state };
}

const isHeartbeat = ({ kind }: { kind: string }) => kind === 'heartbeat';
const placeOf = (input: StoredInput) => (isProbed(input) ? [hostNameOf(input), endpointOf(input)] : null);

export function revised(before: Check, definition: Definition): Revision {
  const paused = definition.input.paused ?? false;
  const sameEndpoint = isDeepStrictEqual(placeOf(inputOf(before)), placeOf(definition.input));
  // What a probe found says nothing of a job, nor the other way round.
  const startsAfresh = isHeartbeat(before) !== isHeartbeat(definition.input) && before.status !== 'paused';
  const { state, changes } = applyEdit(startsAfresh ? blankState('pending', now()) : before, {
    at: now(),
    paused,
    sameEndpoint,
  });
  const after = { ...before, ...state, ...columnsOf(definition), revision: before.revision + 1 };
  return { before, after, changes, reason: paused ? 'the check was paused' : 'the check has a new target' };
}

/** Stopped, hidden and without alerts. Its history stays. */
export function archived(before: Check, reason: string): Revision {
  const archivedAt = now();
  const state = blankState(before.status === 'paused' ? 'paused' : 'pending', archivedAt);
  return {
    before,
    after: { ...before, ...state, archivedAt, revision: before.revision + 1 },
    changes: [],
    reason,
  };
}

/** Stores definitions, aligns their alerts and tells the workers. The revised rows must be locked. */
export async function saveChecks(tx: Database, added: NewCheck[], revisions: Revision[]): Promise<void> {
  // Uniqueness is checked row by row, so names are given up first: two checks may be swapping them.
  const leaving = revisions.filter(
    ({ before, after }) =>
      before.name !== after.name || before.serviceId !== after.serviceId || after.archivedAt !== null,
  );
  await updateRows(
    tx,
    leaving.map(({ before }) => ({ ...before, archivedAt: 0 })),
    ['archivedAt'],
  );

  const changed = revisions.map(({ after }) => after);
  await updateRows(tx, changed, [...DEFINITION_COLUMNS, ...STATE_FIELDS]);
  await insertRows(tx, added);
  await recordChanges(tx, revisions);
  await alignAlerts(tx, revisions);
  const heartbeats = [...added, ...changed, ...revisions.map(({ before }) => before)].filter(isHeartbeat);
  await queueDefinitions(tx, [...new Set(heartbeats.map(({ id }) => id))]);
  await wakeAgents(tx, [...added, ...changed, ...revisions.map(({ before }) => before)]);
  await announceDefinitions(tx, [...added, ...changed, ...leaving.map(({ before }) => before)]);
}
