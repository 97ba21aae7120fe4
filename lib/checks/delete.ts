import type { Database } from '@/lib/platform/database/client';
import { archived, saveChecks } from './define';
import { hasIdAmong, lockChecks } from './find';
import { forgetRuns } from './runs/forget';
import { checks } from './schema';

/** Removes checks with their history, and ends their alerts. */
export async function deleteChecks(tx: Database, rows: { id: string }[]): Promise<void> {
  if (rows.length === 0) return;
  const ids = rows.map(({ id }) => id);
  const doomed = await lockChecks(tx, ids);
  await saveChecks(
    tx,
    [],
    doomed.map((check) => archived(check, 'the check was deleted')),
  );
  await forgetRuns(tx, doomed);
  await tx.delete(checks).where(hasIdAmong(ids));
}
