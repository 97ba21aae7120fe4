import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { inTurn } from '@/lib/platform/storage/transactions';
import { rollUpTraffic, turnOf } from './roll-up';
import { LONGEST_DAY_MS } from './store/days';
import { RAW_PREFIX } from './store/visits';

/** The longest range and the period before it, with room to widen both to whole days. */
const ROLLUPS_KEPT_MS = 810 * DAY;

/** Days that end by `raw` lose their hits, and those that end by `rollups` are deleted. */
export async function readCutoffs(): Promise<{ raw: number; rollups: number }> {
  const { pageViewsMs } = await retentionSetting.read();
  return { raw: now() - pageViewsMs, rollups: now() - Math.max(pageViewsMs, ROLLUPS_KEPT_MS) };
}

export async function expireTraffic(): Promise<void> {
  await rollUpTraffic();
  const { raw, rollups } = await readCutoffs();
  const due = await db().$client<{ siteId: number }[]>`
    select site_id as "siteId" from traffic_days
    where ends_at <= ${rollups} or (ends_at <= ${raw} and not expired)
    union select site_id from traffic_names where used_at < ${rollups - LONGEST_DAY_MS}`;
  for (const { siteId } of due) {
    await inTurn(turnOf(siteId), async ({ $client: sql }) => {
      await sql`
        with expiring as (
          update traffic_days set expired = true
          where site_id = ${siteId} and ends_at <= ${raw} and not expired returning starts_at)
        delete from traffic_parts
        where site_id = ${siteId} and day in (select starts_at from expiring) and starts_with(part, ${RAW_PREFIX})`;
      await sql`
        with ending as (delete from traffic_days where site_id = ${siteId} and ends_at <= ${rollups} returning starts_at)
        delete from traffic_parts where site_id = ${siteId} and day in (select starts_at from ending)`;
      await sql`
        delete from traffic_names where site_id = ${siteId} and used_at < ${rollups - LONGEST_DAY_MS}`;
    });
  }
}
