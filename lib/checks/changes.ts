import { lt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { checkChanges } from './schema';
import type { StateChange } from './state';
import { titleOf } from './wording';
import type { NewCheck } from './write-rows';

const KEPT_MS = 400 * DAY;

/** Adds state changes to the checks' history. Adding one again does nothing. */
export async function recordChanges(tx: Database, entries: { after: NewCheck; changes: StateChange[] }[]) {
  const rows = entries.flatMap(({ after, changes }) =>
    changes.map((change) => ({
      ...change,
      project_id: after.projectId,
      check_id: after.id,
      title: titleOf(after.name, change),
    })),
  );
  if (rows.length === 0) return;
  await tx.$client`
    insert into check_changes
    select * from jsonb_populate_recordset(null::check_changes, ${JSON.stringify(rows)}::jsonb)
    on conflict do nothing`;
}

export async function pruneCheckChanges(): Promise<void> {
  await db()
    .delete(checkChanges)
    .where(lt(checkChanges.ts, now() - KEPT_MS));
}
