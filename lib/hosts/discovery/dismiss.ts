import { and, eq, inArray } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { hosts } from '../schema';
import { hostIdOf } from './items';
import { dismissedItems } from './schema';

/** An item need not be there at this moment: a container may be between two runs. */
export async function setDismissed(tx: Database, projectId: string, ids: string[], dismissed: boolean) {
  if (ids.length === 0) return;
  const rows = [...new Set(ids)].sort().map((id) => ({ id, hostId: hostIdOf(id) }));
  const hostIds = [...new Set(rows.map(({ hostId }) => hostId))];
  const owning = await tx
    .select({ name: hosts.name })
    .from(hosts)
    .where(and(eq(hosts.projectId, projectId), inArray(hosts.id, hostIds)))
    .for('key share');
  if (owning.length < hostIds.length) throw notFound('discovered item');

  if (dismissed) await tx.insert(dismissedItems).values(rows).onConflictDoNothing();
  else
    await tx
      .delete(dismissedItems)
      .where(and(inArray(dismissedItems.hostId, hostIds), inArray(dismissedItems.id, ids)));
  await invalidate(
    tx,
    projectId,
    owning.map(({ name }) => `host:${name}`),
  );
}
