import { and, eq } from 'drizzle-orm';
import type { HostRef } from '@/lib/hosts/frames/taker';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { archived, saveChecks, type Revision } from '../define';
import { deleteChecks } from '../delete';
import { checks, type Check } from '../schema';
import { blankState } from '../state';
import { goAway } from './transitions';

function stranded(before: Check, reason: string): Revision {
  const detail = `Its host ${before.hostName} was removed; add it again, or run the check from elsewhere`;
  const { state, changes } = goAway(blankState('pending', now()), now(), detail);
  return { before, after: { ...before, ...state, revision: before.revision + 1 }, changes, reason };
}

/** Command checks go the way of their host. The others stay, unknown and without alerts, until a host has its name. */
export async function releaseHostChecks(
  tx: Database,
  host: HostRef,
  fate: 'deleted' | 'archived',
): Promise<void> {
  const own = await tx
    .select()
    .from(checks)
    .where(and(eq(checks.projectId, host.projectId), eq(checks.hostName, host.name)))
    .orderBy(checks.id)
    .for('no key update');
  const reason = 'its host was removed';
  const running = own.filter(({ archivedAt, status }) => archivedAt === null && status !== 'paused');
  await saveChecks(
    tx,
    [],
    running.map((check) => (check.source === 'host' ? archived : stranded)(check, reason)),
  );
  if (fate === 'deleted')
    await deleteChecks(
      tx,
      own.filter(({ source }) => source === 'host'),
    );
}
