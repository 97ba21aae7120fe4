import { projectName } from '@/lib/access/contracts';
import { reminders } from '@/lib/incidents/contracts';
import { uniqueness } from './entries';
import type { TableReader } from './table-reader';

export const remindersTable = reminders
  .partial()
  .extend({ project: projectName.optional().describe('Left out, every project') });

/** A schedule without a project holds in all that have none of their own in the file. */
export function readReminderTables(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const schedule = reader.read(remindersTable, table, ['reminders', index]);
    if (schedule)
      once([schedule.project ?? ''], ['reminders', index, 'project'], 'already has its reminders');
    return schedule ?? [];
  });
}
