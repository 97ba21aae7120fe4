import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';

const KEPT_MS = 400 * DAY;
const SLICE = 1000;

/** Deletes long-resolved incidents, with their alerts and timelines. */
export async function pruneIncidents(): Promise<void> {
  for (let deleted = SLICE; deleted === SLICE;) {
    ({ count: deleted } = await db().$client`
      delete from incidents where id in (
        select id from incidents where resolved_at < ${now() - KEPT_MS}::bigint limit ${SLICE}::int for update skip locked
      )`);
  }
}
