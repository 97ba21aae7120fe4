import { and, arrayContains, eq, isNull } from 'drizzle-orm';
import { findHostChanges } from '@/lib/changes/list';
import { readCheckConflicts } from '@/lib/checks/hosted/conflicts';
import { checks } from '@/lib/checks/schema';
import type { getHost } from '@/lib/hosts/contracts';
import { listDiscovered } from '@/lib/hosts/discovery/list';
import { readHostRows } from '@/lib/hosts/list';
import { hostReadings, hosts, type Host } from '@/lib/hosts/schema';
import { thresholdsOf } from '@/lib/hosts/thresholds';
import { findIncidents } from '@/lib/incidents/list';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { notFound } from '@/lib/platform/http/problem';
import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import { services } from '@/lib/services/schema';
import { serviceRank, statusOfRank } from '@/lib/health/status-order';

async function servicesOn({ projectId, name }: Host) {
  const rows = await db()
    .select({ name: services.name, rank: serviceRank })
    .from(services)
    .leftJoin(checks, and(eq(checks.serviceId, services.id), isNull(checks.archivedAt)))
    .where(
      and(
        eq(services.projectId, projectId),
        isNull(services.archivedAt),
        arrayContains(services.hosts, [name]),
      ),
    )
    .groupBy(services.id)
    .orderBy(serviceRank, services.name);
  return rows.map((row) => ({ name: row.name, status: statusOfRank(row.rank) }));
}

function checksFrom(host: Host) {
  const { id, name, status, lastDetail } = checks;
  return db()
    .select({ id, name, status, lastDetail, service: services.name })
    .from(checks)
    .innerJoin(services, eq(services.id, checks.serviceId))
    .where(
      and(eq(checks.projectId, host.projectId), isNull(checks.archivedAt), eq(checks.hostName, host.name)),
    )
    .orderBy(services.name, name);
}

export async function readHost(host: Host, range: TimeRange): Promise<Output<typeof getHost>> {
  const { id, projectId, name } = host;
  const [[row], [reading], ownServices, ownChecks, checkConflicts, discovered, incidents, changes] =
    await Promise.all([
      readHostRows([projectId], eq(hosts.id, id)),
      db().select().from(hostReadings).where(eq(hostReadings.hostId, id)),
      servicesOn(host),
      checksFrom(host),
      readCheckConflicts(id),
      listDiscovered(id),
      findIncidents([projectId], range, { host: name }),
      findHostChanges(projectId, range, name),
    ]);
  if (!row) throw notFound('host');
  const { facts = null, factsAt = null, sample = null } = reading ?? {};
  return {
    ...row,
    range,
    facts,
    bootedAt: facts && factsAt && Math.round(factsAt - facts.uptimeSeconds * SECOND),
    sample,
    alerts: { ...thresholdsOf(host), fromFile: row.fromFile },
    services: ownServices,
    checks: ownChecks,
    checkConflicts,
    discovered,
    incidents,
    changes,
  };
}
