import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { errorCode } from '@/lib/platform/errors';
import { log } from '@/lib/platform/log';
import { inTurn } from '@/lib/platform/storage/transactions';
import { commitStates, type StateUpdate } from '../commit-states';
import { inputOf } from '../definition';
import type { HeartbeatInput } from '../input';
import type { CheckRef, Run } from '../runs/record';
import { blankState, type CheckState } from '../state';
import { advance } from './advance';
import { noticeServerlessWeb, readDowntime } from './downtime';
import { deadlineOf, planOf, replan, rewind, type Pulse } from './pulse';
import { takePings } from './queue';
import { queueRuns } from './run-queue';

/** A ping that met its deadline gets this long to be committed. */
export const SETTLE_MS = 500;
const MOST_DUE = 5000;
/** A violated foreign key. */
const DELETED_MEANWHILE = '23503';

interface Stored extends CheckRef, Pick<CheckState, 'status' | 'statusSince' | 'known' | 'lastDetail'> {
  revision: number;
  isWatched: boolean;
  pulse: Pulse | null;
  /** Only when the pulse is of another revision. */
  sealedInput: string | null;
}

/** A heartbeat was edited during the pass, which is undone and can be repeated at once. */
class EditedMeanwhile extends Error {}

async function dueIds(tx: Database, until: number): Promise<string[]> {
  const rows = await tx.$client<{ id: string }[]>`
    select check_id as id from heartbeats where due_at < ${until} order by due_at limit ${MOST_DUE}`;
  return rows.map(({ id }) => id);
}

function readStored(tx: Database, ids: string[]) {
  return tx.$client<Stored[]>`
    select id, serial, project_id as "projectId", service_id as "serviceId", revision, status,
      status_since as "statusSince", known, last_detail as "lastDetail", pulse,
      kind = 'heartbeat' and status <> 'paused' and archived_at is null as "isWatched",
      case when (pulse -> 'revision')::int is distinct from revision then sealed_input end as "sealedInput"
    from checks left join heartbeats on check_id = id where id = any(${ids}::text[])`;
}

/** Null when it is not watched. */
function currentPulse({ sealedInput, ...stored }: Stored): Pulse | null {
  if (!stored.isWatched) return null;
  if (sealedInput === null) return stored.pulse;
  try {
    return replan(stored.pulse, planOf(inputOf({ sealedInput }) as HeartbeatInput), stored, now());
  } catch (err) {
    log.error({ err, check: stored.id }, 'a heartbeat cannot be watched, since its definition is unreadable');
    return null;
  }
}

async function savePulses(tx: Database, rows: { id: string; due: number | null; pulse: Pulse }[]) {
  if (rows.length === 0) return;
  await tx.$client`
    insert into heartbeats (check_id, due_at, pulse)
    select * from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) as given (id text, due bigint, pulse jsonb)
    on conflict (check_id) do update set due_at = excluded.due_at, pulse = excluded.pulse`;
}

async function pass(tx: Database): Promise<boolean> {
  const settled = now() - SETTLE_MS;
  const { byCheck, newestAt, isBehind } = await takePings(tx);
  const { past, webSilentFrom } = await readDowntime(tx);
  await noticeServerlessWeb(tx, webSilentFrom, newestAt);
  const until = Math.min(settled, webSilentFrom, isBehind ? newestAt - SETTLE_MS : Infinity);
  const due = isBehind ? [] : await dueIds(tx, until);

  const pulses: Parameters<typeof savePulses>[1] = [];
  const updates: StateUpdate[] = [];
  const runs: Run[] = [];
  for (const stored of await readStored(tx, [...byCheck.keys(), ...due])) {
    const { id, serial, projectId, serviceId, revision, status, statusSince, known, lastDetail } = stored;
    const pulse = currentPulse(stored);
    if (!pulse) {
      if (stored.pulse) pulses.push({ id, due: null, pulse: stored.pulse });
      continue;
    }
    const before = { ...blankState('pending', statusSince), status, known, lastDetail };
    const pings = byCheck.get(id) ?? [];
    const after = advance({ state: before, pulse: rewind(pulse, pings[0], now()) }, pings, until, past);
    const check = { id, serial, projectId, serviceId };
    for (const run of after.runs) runs.push({ ...run, check });

    // Alerts follow `known`. While newer pings wait it stays, so that an outage which is over pages nobody.
    const verdict = after.state.status === 'up' || after.state.status === 'down' ? after.state.status : null;
    const state = { ...after.state, known: isBehind ? known : verdict };
    pulses.push({ id, due: state.known === verdict ? deadlineOf(after.pulse) : 0, pulse: after.pulse });
    if (after.changes.length > 0 || state.known !== known || state.lastDetail !== lastDetail) {
      updates.push({ id, revision, state, changes: after.changes });
    }
  }

  if (updates.length > 0 && (await commitStates(tx, updates)).length > 0) throw new EditedMeanwhile();
  await savePulses(tx, pulses);
  await queueRuns(tx, runs);
  return isBehind || due.length === MOST_DUE;
}

/** Turns stored pings and passed deadlines into states, one worker at a time. Returns whether more is waiting. */
export function deriveHeartbeats(): Promise<boolean> {
  return inTurn('heartbeats', pass).catch((error: unknown) => {
    if (error instanceof EditedMeanwhile || errorCode(error) === DELETED_MEANWHILE) return true;
    throw error;
  });
}
