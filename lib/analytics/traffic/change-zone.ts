import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import type { Site } from '../sites/schema';
import { dayAround } from './calendar';
import { rollUpWithin } from './roll-up';
import { LONGEST_DAY_MS } from './store/days';

/**
 * Call it before the site's row takes the new zone. Past days stay as they were cut, since their visitors'
 * ids were made for them, and the running day ends at the new zone's next midnight.
 */
export async function changeZone(tx: Database, site: Site, timezone: string): Promise<void> {
  if (timezone === site.timezone) return;
  await rollUpWithin(tx, site.id);
  const midnight = dayAround(now(), timezone).to;
  await tx.$client`
    update traffic_days set ends_at = ${midnight}
    where site_id = ${site.id} and ends_at > ${now()} and last_ts < ${midnight}
      and starts_at > ${midnight - LONGEST_DAY_MS}
      and starts_at = (select max(starts_at) from traffic_days where site_id = ${site.id})`;
}
