import { eq, isNotNull } from 'drizzle-orm';
import { projects } from '@/lib/access/schema';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { inTurn } from '@/lib/platform/storage/transactions';
import { rowsOf, STEPS } from './purge-steps';
import { tablesWith } from './tables';

/** What is left after this waits for the next run. */
const BUDGET_MS = 10 * SECOND;
/** Requests and rollups that were under way may still write. Until then their project and services exist. */
const SETTLE_MS = 5 * MINUTE;
const NOT_SWEPT = ['audit_entries', 'tallied_checks', 'services'];

async function purge(id: string, hasSettled: boolean, deadline: number): Promise<void> {
  const tables = (await tablesWith(db(), 'project_id')).filter((table) => !NOT_SWEPT.includes(table));
  for (const step of [...STEPS, ...[...tables, ...(hasSettled ? ['services'] : [])].map(rowsOf)]) {
    while (await inTurn('purge projects', (tx) => step(tx, id))) {
      if (performance.now() > deadline) return;
    }
  }
  if (hasSettled) await db().delete(projects).where(eq(projects.id, id));
}

/** Removes the data of deleted projects in slices, and in the end the projects themselves. */
export async function purgeProjects(): Promise<void> {
  const deadline = performance.now() + BUDGET_MS;
  const deleted = await db().select().from(projects).where(isNotNull(projects.deletedAt));
  for (const { id, deletedAt } of deleted) {
    if (performance.now() < deadline) await purge(id, now() - deletedAt! >= SETTLE_MS, deadline);
  }
}
