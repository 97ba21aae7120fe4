import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';

const KEPT_MS = 7 * DAY;
const MOST_PER_HOST = 1000;

export async function pruneConnections(): Promise<void> {
  const sql = db().$client;
  await sql`delete from host_connections where last_seen_at < ${now() - KEPT_MS}`;
  await sql`
    delete from host_connections where ctid in (
      select surplus.ctid
      from (select host_id from host_connections group by 1 having count(*) > ${MOST_PER_HOST}) as crowded,
      lateral (
        select ctid from host_connections where host_id = crowded.host_id
        order by last_seen_at desc, count desc offset ${MOST_PER_HOST}
      ) as surplus)`;
}
