import { isDeepStrictEqual } from 'node:util';
import { and, eq, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { log } from '@/lib/platform/log';
import { announceHolds } from './announce';
import { unknownName, type HostNames } from './find';
import type { HoldInput, HoldKind } from './input';
import { archiveHolds, columnsOf, newHold } from './rows';
import { holds, type Hold } from './schema';
import { windowAt } from './windows';

interface Wanted {
  projectId: string;
  kind: HoldKind;
  input: HoldInput;
}

const says = (row: Hold, { projectId, kind, input }: Wanted) =>
  row.projectId === projectId && row.kind === kind && isDeepStrictEqual(columnsOf(row), columnsOf(input));

/** Makes the file's holds exactly these. Call it once the file's services are in place. */
export async function syncFileHolds(tx: Database, wanted: Wanted[], hostNames: HostNames): Promise<void> {
  const stored = await tx
    .select()
    .from(holds)
    .where(and(eq(holds.source, 'file'), isNull(holds.archivedAt)));
  const departed = stored.filter((row) => !wanted.some((entry) => says(row, entry)));
  await archiveHolds(
    tx,
    departed.map(({ id }) => id),
  );

  for (const entry of wanted.filter(({ input }) => windowAt(input, now()))) {
    const { projectId, kind, input } = entry;
    // Not a fault of the file: the panel may add or delete that service at any time.
    const problem = await unknownName(tx, projectId, input, hostNames);
    if (problem) log.warn(`a ${kind} in kogut.toml covers nothing, since ${input.name} ${problem}`);
    if (!stored.some((row) => says(row, entry)))
      await tx.insert(holds).values(newHold(projectId, kind, input, 'file'));
  }
  // Even with the same holds, the file may have moved a service off a host.
  await announceHolds(tx, null);
}
