import { createHash } from 'node:crypto';
import { and, eq, isNull, ne } from 'drizzle-orm';
import type { HostRef } from '@/lib/hosts/frames/taker';
import { db } from '@/lib/platform/database/client';
import { openCallsOn } from '@/lib/platform/workers/calls';
import { inputOf } from '../definition';
import { checks } from '../schema';
import type { Assignments } from './frames';

/** What a host has to run, with its secrets. Null when that is still the version that it has. */
export async function readAssignments(host: HostRef, had: string | null): Promise<Assignments | null> {
  const { id, serial, revision, known, recheckAt, sealedInput } = checks;
  const [rows, trials] = await Promise.all([
    db()
      .select({ id, serial, revision, known, recheckAt, sealedInput })
      .from(checks)
      .where(
        and(
          eq(checks.projectId, host.projectId),
          eq(checks.hostName, host.name),
          ne(checks.kind, 'command'),
          ne(checks.status, 'paused'),
          isNull(checks.archivedAt),
        ),
      )
      .orderBy(serial),
    openCallsOn(host.id),
  ]);
  const identity = [
    rows.map((row) => [row.id, row.revision, row.recheckAt]),
    trials.map((trial) => trial.id),
  ];
  const version = createHash('sha256').update(JSON.stringify(identity)).digest('base64url').slice(0, 22);
  if (version === had) return null;
  return {
    version,
    checks: rows.map(({ sealedInput, ...row }) => ({ ...row, input: inputOf({ sealedInput }) })),
    trials,
  };
}
