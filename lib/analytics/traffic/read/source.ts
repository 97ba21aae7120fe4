import type { Database } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import type { TimeRange } from '@/lib/platform/range';
import type { Site } from '../../sites/schema';
import { DIRECT, FILTER_OF, type Filters } from '../contracts';
import type { Wanted } from '../scan/select';
import { decodeBatches, renumber, type Batch } from '../store/batch';
import { dealHits, LONGEST_DAY_MS, readDays, type Day } from '../store/days';
import { numberNames, type Numbering } from '../store/names';

/** A site's days around a range, as one snapshot sees them. */
export interface Source {
  snapshot: Database;
  site: Site;
  days: Day[];
  numbering: Numbering;
  wanted: Wanted;
}

const NO_NAMES: Numbering = { ids: [], unstored: [], firstNewId: 1 };

/** Without `filters` no name is looked up, so the source serves only unfiltered totals. */
export async function openSource(
  snapshot: Database,
  site: Site,
  range: TimeRange,
  filters?: Filters,
): Promise<Source> {
  const [days, batches] = await Promise.all([
    readDays(snapshot, site.id, range),
    snapshot.$client<Batch[]>`
      select first_ts as "firstTs", names, data from hit_batches
      where site_id = ${site.id}
        and last_ts >= ${range.from - LONGEST_DAY_MS} and first_ts < ${range.to + LONGEST_DAY_MS}
      order by id`,
  ]);
  const { hits, names } = await decodeBatches(batches);
  dealHits(days, hits, site.timezone);
  if (!filters) return { snapshot, site, days, numbering: NO_NAMES, wanted: {} };
  const places = Object.values(FILTER_OF).flatMap((filter) => {
    if (!filters[filter]) return [];
    const name = storable(filters[filter]);
    return [{ filter, place: names.includes(name) ? names.indexOf(name) : names.push(name) - 1 }];
  });
  const numbering = await numberNames(snapshot, site.id, names);
  renumber(hits, numbering.ids);
  const wanted = Object.fromEntries(places.map(({ filter, place }) => [filter, numbering.ids[place]]));
  if (filters.referrer === DIRECT) wanted.referrer = 0;
  return { snapshot, site, days, numbering, wanted };
}

export async function readFirstHit(database: Database, site: Site): Promise<number | null> {
  const [{ first }] = await database.$client<[{ first: number | null }]>`
    select least(
      (select first_ts from traffic_days where site_id = ${site.id} order by starts_at limit 1),
      (select min(first_ts) from hit_batches where site_id = ${site.id})) as first`;
  return first;
}
