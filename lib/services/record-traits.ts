import type { Database } from '@/lib/platform/database/client';
import type { Category } from './fields';

const MOST_TYPES = 10;

export interface Sighting {
  serviceId: string;
  category: Category;
  types: string[];
  workloadKind?: string | null;
  /** Given when telemetry shows that it is alive. */
  seenAt?: number;
}

/**
 * Adds to what is known of services. A row that is being edited is left for the next sighting, since
 * waiting for it could deadlock with a file being applied.
 */
export async function recordTraits(tx: Database, sightings: Sighting[]): Promise<void> {
  if (sightings.length === 0) return;
  await tx.$client`
    with seen as (
      select "serviceId" as id, min(category) filter (where category <> 'application') as category,
             array_remove(array_agg(distinct type), null) as types,
             min("workloadKind") as workload_kind, max("seenAt") as seen_at
      from json_to_recordset(${JSON.stringify(sightings)}::text::json)
        as given ("serviceId" text, category text, types text[], "workloadKind" text, "seenAt" bigint)
      left join unnest(types) as type on true
      group by 1
    )
    update services
    set category = case services.category when 'application' then coalesce(seen.category, 'application')
                   else services.category end,
        types = array(select distinct unnest(services.types || seen.types) order by 1 limit ${MOST_TYPES}),
        workload_kind = coalesce(services.workload_kind, seen.workload_kind),
        last_seen_at = greatest(last_seen_at, seen_at)
    from seen
    where services.id = seen.id
      and services.id in (select id from services where id in (select id from seen) for no key update skip locked)`;
}
