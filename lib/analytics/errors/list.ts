import type { Database } from '@/lib/platform/database/client';
import type { RangeQuery } from '@/lib/platform/range';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import type { Site } from '../sites/schema';
import { among, coverOf, type Cover } from '../tiers/cover';
import type { ErrorRow } from './contracts';
import { errorQueue } from './fold';

/** Every error that happened in the range, and the one with `alsoId` in any case. Most visitors first. */
export function errorsIn(database: Database, site: Site, { range, buckets }: Cover, alsoId = '') {
  // The visitors of a range are its newcomers, and those who met the error both before it and in it.
  return database.$client<ErrorRow[]>`
    with counted as materialized (
      select group_id as id, sum(count) as count, sum(newcomers) as newcomers from error_counts
      where site_id = ${site.id} and ${among(database, buckets)} group by group_id
    ), returned as materialized (
      select group_id as id, count(*) as returners from error_visitors
      where site_id = ${site.id} and last_at > first_at and first_at < ${range.from} and last_at >= ${range.from}
        and exists (select from unnest(minutes) as minute where minute >= ${range.from} and minute < ${range.to})
      group by group_id
    )
    select id, message, place, first_seen as "firstSeen", last_seen as "lastSeen", coalesce(count, 0) as count,
      coalesce(newcomers, 0) + coalesce(returners, 0) as visitors,
      (
        select json_build_object('id', id, 'version', version, 'ts', ts, 'url', url) from changes
        where service_id = ${site.serviceId} and version is not null and ts <= first_seen
        order by ts desc, serial desc limit 1
      ) as deploy
    from counted full join returned using (id) right join error_groups using (id)
    where site_id = ${site.id} and (count > 0 or id = ${alsoId})
    order by visitors desc, count desc, id`;
}

export async function listErrors(site: Site, query: RangeQuery & { search?: string; limit: number }) {
  await errorQueue.drain(site.id);
  return inSnapshot(async (snapshot) => {
    const cover = await coverOf(snapshot, query);
    const search = query.search?.toLowerCase() ?? '';
    const rows = (await errorsIn(snapshot, site, cover)).filter(({ message, place }) =>
      `${message}\n${place ?? ''}`.toLowerCase().includes(search),
    );
    return { range: cover.range, rows: rows.slice(0, query.limit), total: rows.length };
  });
}
