import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { defineSetting } from '@/lib/platform/settings';
import { reminders, type Reminders } from './contracts';
import { projectReminders } from './schema';

const DEFAULTS: Reminders = { criticalMs: HOUR, warningMs: DAY };

const fileReminders = defineSetting('reminders', reminders.nullable().default(null));
const fileRemindersByProject = defineSetting(
  'project-reminders',
  z.record(z.string(), reminders).default({}),
);

async function readFromFile(database: Database, projectId: string): Promise<Reminders | null> {
  return (await fileRemindersByProject.readFresh(database))[projectId] ?? fileReminders.readFresh(database);
}

export async function readReminders(
  projectId: string,
  database: Database = db(),
): Promise<Reminders & { managed: boolean }> {
  const fromFile = await readFromFile(database, projectId);
  if (fromFile) return { ...fromFile, managed: true };
  const [own] = await database
    .select()
    .from(projectReminders)
    .where(eq(projectReminders.projectId, projectId));
  const { criticalMs, warningMs } = own ?? DEFAULTS;
  return { criticalMs, warningMs, managed: false };
}

export async function saveReminders(tx: Database, projectId: string, wanted: Reminders): Promise<void> {
  if (await readFromFile(tx, projectId)) throw ownedByFile('reminder schedule');
  await tx
    .insert(projectReminders)
    .values({ projectId, ...wanted })
    .onConflictDoUpdate({ target: projectReminders.projectId, set: wanted });
  await invalidate(tx, projectId, ['settings']);
}

/** The schedules in force: the panel's by project id, and with `withFile` the file's too. */
export async function reminderTables(database: Database, withFile: boolean) {
  const everywhere = await fileReminders.readFresh(database);
  const fromFile = await fileRemindersByProject.readFresh(database);
  const own = everywhere ? [] : await database.select().from(projectReminders);
  const byProject: Record<string, Reminders> = withFile ? { ...fromFile } : {};
  for (const { projectId, criticalMs, warningMs } of own)
    if (!fromFile[projectId]) byProject[projectId] = { criticalMs, warningMs };
  return { everywhere: withFile ? everywhere : null, byProject };
}

/** One without a project holds in all others. Where the file sets none, the project's own returns. */
export async function syncFileReminders(
  tx: Database,
  given: (Partial<Reminders> & { projectId?: string })[],
): Promise<void> {
  const set = given.filter(({ criticalMs, warningMs }) => (criticalMs ?? warningMs) !== undefined);
  const filled = ({ criticalMs, warningMs }: Partial<Reminders>, base: Reminders) => ({
    criticalMs: criticalMs ?? base.criticalMs,
    warningMs: warningMs ?? base.warningMs,
  });
  const general = set.find(({ projectId }) => !projectId);
  const everywhere = general ? filled(general, DEFAULTS) : null;
  const byProject = Object.fromEntries(
    set.flatMap((each) => (each.projectId ? [[each.projectId, filled(each, everywhere ?? DEFAULTS)]] : [])),
  );
  const stored = [await fileReminders.readFresh(tx), await fileRemindersByProject.readFresh(tx)];
  if (isDeepStrictEqual([everywhere, byProject], stored)) return;
  await fileReminders.write(tx, everywhere);
  await fileRemindersByProject.write(tx, byProject);
  await invalidate(tx, null, ['settings']);
}
