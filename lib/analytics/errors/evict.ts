import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';

const MOST_GROUPS = 1000;
const PROTECTED_GROUPS = 500;
const PROTECTED_MS = 30 * DAY;

export async function deleteGroups({ $client: sql }: Database, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  for (const table of ['error_occurrences', 'error_visitors', 'error_counts']) {
    await sql`delete from ${sql(table)} where group_id = any(${ids}::text[])`;
  }
  await sql`delete from error_groups where id = any(${ids}::text[])`;
}

/**
 * Anyone can invent errors. Half of the places go to those that hit most visitors, so junk cannot push them
 * out, and half to the latest, so it cannot keep a new one from getting in.
 */
export async function evictSurplus(tx: Database, siteId: number): Promise<void> {
  const surplus = await tx.$client<{ id: string }[]>`
    select id from (
      select id, last_seen from error_groups where site_id = ${siteId}
      order by id in (select group_id from error_warnings) desc, last_seen > ${now() - PROTECTED_MS} desc,
        visitors desc, first_seen
      offset ${PROTECTED_GROUPS}
    ) as unprotected order by last_seen desc offset ${MOST_GROUPS - PROTECTED_GROUPS}`;
  await deleteGroups(
    tx,
    surplus.map(({ id }) => id),
  );
}
