import { and, eq, gt, isNull, or } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid, notFound, ownedByFile, Problem } from '@/lib/platform/http/problem';
import { announceHolds } from './announce';
import { unknownName, type HostNames } from './find';
import { MOST_HOLDS, type HoldInput, type HoldKind } from './input';
import { archiveHolds, columnsOf, newHold, reviseHold } from './rows';
import { holds, type Hold } from './schema';
import { windowAt } from './windows';

const NOUNS: Record<HoldKind, string> = { silence: 'silence', maintenance: 'maintenance window' };

async function refuseIfIdle(
  tx: Database,
  projectId: string,
  input: HoldInput,
  hostNames: HostNames,
): Promise<void> {
  if (!windowAt(input, now())) {
    throw input.repeat
      ? invalid('until', 'leaves no window in the future')
      : invalid('ends', 'must be in the future');
  }
  const problem = await unknownName(tx, projectId, input, hostNames);
  if (problem) throw invalid('name', problem);
}

async function lockHold(tx: Database, projectId: string, kind: HoldKind, id: string): Promise<Hold> {
  const [hold] = await tx
    .select()
    .from(holds)
    .where(
      and(eq(holds.id, id), eq(holds.projectId, projectId), eq(holds.kind, kind), isNull(holds.archivedAt)),
    )
    .for('update');
  if (!hold) throw notFound(NOUNS[kind]);
  if (hold.source === 'file') throw ownedByFile(NOUNS[kind]);
  return hold;
}

export async function addHold(
  tx: Database,
  projectId: string,
  kind: HoldKind,
  input: HoldInput,
  createdBy: string,
  hostNames: HostNames,
): Promise<string> {
  await refuseIfIdle(tx, projectId, input, hostNames);
  const current = and(eq(holds.projectId, projectId), or(isNull(holds.overBy), gt(holds.overBy, now())));
  if ((await tx.$count(holds, current)) >= MOST_HOLDS)
    throw new Problem(409, `a project has at most ${MOST_HOLDS} silences and maintenance windows`);
  const hold = { ...newHold(projectId, kind, input, 'panel'), createdBy };
  await tx.insert(holds).values(hold);
  await announceHolds(tx, projectId);
  return hold.id;
}

export async function changeHold(
  tx: Database,
  projectId: string,
  kind: HoldKind,
  id: string,
  input: HoldInput,
  hostNames: HostNames,
) {
  const hold = await lockHold(tx, projectId, kind, id);
  await refuseIfIdle(tx, projectId, input, hostNames);
  // A new reason must not reopen tonight's window.
  const staysEnded = input.repeat && input.starts === hold.starts && input.ends === hold.ends;
  await reviseHold(tx, hold, { ...columnsOf(input), endedAt: staysEnded ? hold.endedAt : null });
  await announceHolds(tx, projectId);
}

/** Ends the window that is open. Later ones stay. */
export async function endHold(tx: Database, projectId: string, kind: HoldKind, id: string): Promise<void> {
  const hold = await lockHold(tx, projectId, kind, id);
  const endedAt = now();
  const window = windowAt(hold, endedAt);
  if (!window || window.starts > endedAt) throw new Problem(409, `this ${NOUNS[kind]} is not in force now`);
  await reviseHold(tx, hold, { endedAt, overBy: hold.repeat ? hold.overBy : endedAt });
  await announceHolds(tx, projectId);
}

export async function removeHold(tx: Database, projectId: string, kind: HoldKind, id: string): Promise<void> {
  await lockHold(tx, projectId, kind, id);
  await archiveHolds(tx, [id]);
  await announceHolds(tx, projectId);
}
