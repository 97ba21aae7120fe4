import { and, eq, sql, type SQL } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { Status } from '@/lib/platform/fields';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { services } from '@/lib/services/schema';
import { silenceLimitMs } from './alerts/silence-limit';
import { readHostTrouble } from './alerts/trouble';
import type { HostRow, listHosts } from './contracts';
import { liveHostsIn } from './find';
import { highest, summarize } from './samples/summary';
import { hostReadings, hosts } from './schema';
import { isIgnoredMount, thresholdsOf } from './thresholds';

type Query = Input<typeof listHosts>['query'];

const WORST_FIRST: Status[] = ['down', 'degraded', 'up', 'pending'];
const collator = new Intl.Collator('en', { numeric: true });

export const beatOfReading = sql<number | null>`(${hostReadings.facts} -> 'everyMs')::float8`;

export function isSilent({ sampledAt, everyMs }: { sampledAt: number; everyMs: number | null }): boolean {
  return now() - sampledAt > silenceLimitMs(everyMs);
}

export async function readHostRows(projectIds: string[], condition?: SQL): Promise<HostRow[]> {
  const { id, name, source, alerts } = hosts;
  const { sampledAt, summary, facts } = hostReadings;
  const [rows, troubles] = await Promise.all([
    db()
      .select({
        id,
        project: hosts.projectId,
        name,
        source,
        alerts,
        sampledAt,
        summary,
        everyMs: beatOfReading,
        os: sql<string | null>`${facts} ->> 'os'`,
      })
      .from(hosts)
      .leftJoin(hostReadings, eq(hostReadings.hostId, id))
      .where(and(liveHostsIn(projectIds), condition)),
    readHostTrouble(projectIds),
  ]);
  return rows.map((row) => {
    const { sampledAt, everyMs } = row;
    const trouble = troubles.get(row.id)?.title ?? null;
    const isAway = sampledAt !== null && isSilent({ sampledAt, everyMs });
    // A silent host's last figures would pass for present ones.
    const { disks, ...figures } = (isAway ? null : row.summary) ?? summarize({});
    const { ignoreMounts, cpu, memory, disk } = thresholdsOf(row);
    return {
      ...figures,
      project: row.project,
      name: row.name,
      status: sampledAt === null ? 'pending' : isAway ? 'down' : trouble ? 'degraded' : 'up',
      fromFile: row.source === 'file',
      lastSeenAt: sampledAt,
      os: row.os,
      disk: highest(
        disks.map(({ mount, percent }) => (isIgnoredMount(mount, ignoreMounts) ? null : percent)),
      ),
      limits: { cpu, memory, disk },
      trouble,
    };
  });
}

function placeOf(row: HostRow, sort: Query['sort']): number {
  if (sort === 'name') return 0;
  return sort === 'status' ? WORST_FIRST.indexOf(row.status) : -(row[sort] ?? -1);
}

export async function pageOfHosts(projectIds: string[], query: Query): Promise<Output<typeof listHosts>> {
  const { service, status, sort, offset, limit } = query;
  const ofService = sql`exists (select from ${services} where ${services.projectId} = ${hosts.projectId}
    and ${services.name} = ${service ?? ''} and ${hosts.name} = any(${services.hosts}))`;
  const rows = await readHostRows(projectIds, service === undefined ? undefined : ofService);
  const counts = { up: 0, degraded: 0, down: 0, pending: 0, unknown: 0, paused: 0 };
  for (const row of rows) counts[row.status]++;
  const search = query.search?.toLowerCase() ?? '';
  const matching = rows
    .filter((row) => row.status === (status ?? row.status) && row.name.toLowerCase().includes(search))
    .sort(
      (a, b) =>
        placeOf(a, sort) - placeOf(b, sort) ||
        collator.compare(a.name, b.name) ||
        collator.compare(a.project, b.project),
    );
  return { hosts: matching.slice(offset, offset + limit), total: matching.length, counts };
}
