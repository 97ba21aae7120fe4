import type { Database } from '@/lib/platform/database/client';
import type { CheckRef } from './run';

/** A check, a service or a project, as its runs are found. */
export interface Subject {
  id: string;
  /** The checks that it has now. */
  serials: number[];
  /** Its rollups are those of these keys, less those of the subtracted. */
  added: number[];
  subtracted: number[];
}

export function checkSubject({ id, serial }: CheckRef): Subject {
  return { id, serials: [serial], added: [serial], subtracted: [] };
}

/** A group's own rollups, corrected by those of checks that have joined or left since the worker looked. */
export async function groupSubjects(
  snapshot: Database,
  scope: 'service_id' | 'project_id',
  ids: string[],
): Promise<Subject[]> {
  const sql = snapshot.$client;
  const inScope = (table: string) => sql`
    select ${sql(scope)} as id, serial from ${sql(table)} where ${sql(scope)} = any(${ids}::text[])`;
  return sql<Subject[]>`
    select id,
      coalesce(array_agg(serial) filter (where member.serial is not null), '{}') as serials,
      array(select key from run_groups where run_groups.id = coalesce(min(tallied.id), ''))
        || array_agg(serial) filter (where tallied.serial is null) as added,
      coalesce(array_agg(serial) filter (where member.serial is null), '{}') as subtracted
    from (${inScope('checks')}) as member full join (${inScope('tallied_checks')}) as tallied using (id, serial)
    group by id`;
}
