import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { ceilTo } from '@/lib/platform/storage/align';

/** A name's last use is rounded up to this, so that its row seldom changes. */
const USE_STEP_MS = 30 * DAY;

export interface Numbering {
  /** The id of each name that was asked for. */
  ids: number[];
  /** Those that are not stored yet, which took the ids from `firstNewId` on. */
  unstored: string[];
  firstNewId: number;
}

export async function numberNames(database: Database, siteId: number, names: string[]): Promise<Numbering> {
  // The sum keeps a planner without statistics off the primary key, which would scan the site for each name.
  const [found] = await database.$client<[{ lastId: number; ids: (number | null)[] }]>`
    select
      (select coalesce(max(id), 0) from traffic_names where site_id = ${siteId}) as "lastId",
      to_json(array(
        select (
          select id from traffic_names
          where hashtextextended(name, site_id) = hashtextextended(wanted, ${siteId}::int)
            and name = wanted and site_id + 0 = ${siteId})
        from json_array_elements_text(${JSON.stringify(names)}::text::json) as wanted)) as ids`;
  const unstored: string[] = [];
  const ids = names.map((name, i) => found.ids[i] ?? found.lastId + unstored.push(name));
  return { ids, unstored, firstNewId: found.lastId + 1 };
}

/** Gives each name its lasting id. The caller holds the site's turn. */
export async function storeNames(tx: Database, siteId: number, names: string[], lastTs: number) {
  const numbering = await numberNames(tx, siteId, names);
  const usedAt = ceilTo(lastTs, USE_STEP_MS);
  await tx.$client`
    update traffic_names set used_at = ${usedAt}
    where site_id = ${siteId} and id = any(${numbering.ids}::int[]) and used_at < ${usedAt}`;
  await tx.$client`
    insert into traffic_names (site_id, id, used_at, name)
    select ${siteId}::int, ${numbering.firstNewId - 1}::int + place, ${usedAt}::bigint, name
    from json_array_elements_text(${JSON.stringify(numbering.unstored)}::text::json)
      with ordinality as unstored (name, place)`;
  return numbering;
}

export async function readNames(database: Database, siteId: number, numbering: Numbering, ids: number[]) {
  const names = new Map(numbering.unstored.map((name, i) => [numbering.firstNewId + i, name]));
  if (ids.length === 0) return names;
  const [found] = await database.$client<[{ ids: number[] | null; names: string[] }]>`
    select to_json(array_agg(id)) as ids, to_json(array_agg(name)) as names
    from traffic_names where site_id = ${siteId} and id = any(${ids}::int[])`;
  found.ids?.forEach((id, i) => names.set(id, found.names[i]!));
  return names;
}

/** Above every id in use. */
export const idLimitOf = (numbering: Numbering) => numbering.firstNewId + numbering.unstored.length;
