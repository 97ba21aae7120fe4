import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { newId } from '@/lib/platform/ids';

/** The ids of the named services, by name. Missing ones are created, and archived ones return. */
export async function ensureServices(
  tx: Database,
  projectId: string,
  names: Iterable<string>,
  source: Source,
): Promise<Map<string, string>> {
  // Sorted, so that two transactions lock the same rows in the same order.
  const distinct = [...new Set(names)].sort();
  const rows = await tx.$client<{ id: string; name: string }[]>`
    insert into services (id, project_id, name, source, created_at)
    select id, ${projectId}, name, ${source}, ${now()}::bigint
    from unnest(${distinct.map(newId)}::text[], ${distinct}::text[]) as wanted (id, name)
    on conflict (project_id, name) do update
      set archived_at = null,
          source = case when services.archived_at is null then services.source else excluded.source end
    returning id, name`;
  return new Map(rows.map(({ id, name }) => [name, id]));
}
