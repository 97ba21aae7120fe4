import { and, eq, inArray, sql } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { runningWorkerIds } from '@/lib/platform/workers/presence';
import { workers } from '@/lib/platform/workers/schema';
import { liveHostsIn } from './find';
import { hostReadings, hosts } from './schema';

/** The name of a host that runs on the same kernel as a worker. */
export async function findSharedHost(projectIds: string[]): Promise<string | null> {
  const [host] = await db()
    .select({ name: hosts.name })
    .from(hosts)
    .innerJoin(hostReadings, eq(hostReadings.hostId, hosts.id))
    .innerJoin(workers, eq(workers.bootId, sql`${hostReadings.facts} ->> 'bootId'`))
    .where(and(liveHostsIn(projectIds), inArray(workers.id, await runningWorkerIds())))
    .orderBy(hosts.name)
    .limit(1);
  return host?.name ?? null;
}
