import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { defineSetting } from '@/lib/platform/settings';
import { reminders, type Reminders } from './contracts';
import { projectReminders } from './schema';

const DEFAULTS: Reminders = { criticalMs: HOUR, warningMs: DAY };

const fileReminders = defineSetting('reminders', reminders.nullable().default(null));

export async function readReminders(
  projectId: string,
  database: Database = db(),
): Promise<Reminders & { managed: boolean }> {
  const fromFile = await fileReminders.readFresh(database);
  if (fromFile) return { ...fromFile, managed: true };
  const [own] = await database
    .select()
    .from(projectReminders)
    .where(eq(projectReminders.projectId, projectId));
  const { criticalMs, warningMs } = own ?? DEFAULTS;
  return { criticalMs, warningMs, managed: false };
}

export async function saveReminders(tx: Database, projectId: string, wanted: Reminders): Promise<void> {
  if (await fileReminders.readFresh(tx)) throw ownedByFile('reminder schedule');
  await tx
    .insert(projectReminders)
    .values({ projectId, ...wanted })
    .onConflictDoUpdate({ target: projectReminders.projectId, set: wanted });
  await invalidate(tx, projectId, ['settings']);
}

/** What the file sets holds in every project; with null, each project's own schedule returns. */
export async function syncFileReminders(tx: Database, given: Partial<Reminders> | null): Promise<void> {
  const { criticalMs, warningMs } = given ?? {};
  const wanted =
    criticalMs === undefined && warningMs === undefined
      ? null
      : { criticalMs: criticalMs ?? DEFAULTS.criticalMs, warningMs: warningMs ?? DEFAULTS.warningMs };
  if (isDeepStrictEqual(wanted, await fileReminders.readFresh(tx))) return;
  await fileReminders.write(tx, wanted);
  await invalidate(tx, null, ['settings']);
}
