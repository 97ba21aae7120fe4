import { and, eq, isNotNull, isNull } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { gauge } from '@/lib/platform/metrics';
import { beatOfReading, isSilent } from './list';
import { hostReadings, hosts } from './schema';

/** Counted from the database at each scrape, so any web process gives the same. */
export function exposeConnectedAgents(): void {
  gauge({
    name: 'kogut_agents_connected',
    help: 'Agents that reported recently',
    aggregator: 'first',
    async collect() {
      const rows = await db()
        .select({ sampledAt: hostReadings.sampledAt, everyMs: beatOfReading })
        .from(hosts)
        .innerJoin(hostReadings, eq(hostReadings.hostId, hosts.id))
        .where(and(isNull(hosts.archivedAt), isNotNull(hostReadings.sampledAt)));
      this.set(rows.filter(({ sampledAt, everyMs }) => !isSilent({ sampledAt: sampledAt!, everyMs })).length);
    },
  });
}
