import { and, eq, isNull, or, sql } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { db, type Database } from '@/lib/platform/database/client';
import { readPlace } from '@/lib/probes/place';
import { isLoopback } from '../connections/addresses';
import { hostListeners } from '../connections/schema';
import type { HostRef } from '../frames/taker';
import { hostReadings, hosts } from '../schema';
import type { DiscoveredItem } from './contracts';
import { itemsOn, type Found } from './items';
import { dismissedItems } from './schema';
import { servicesOfWorkloads } from './workloads';

interface Findings {
  host: HostRef;
  /** What the host is called from anywhere. */
  names: string[];
  items: Found[];
}

export async function readFindings(database: Database, hostId: string): Promise<Findings | undefined> {
  const [row] = await database
    .select({
      host: { id: hosts.id, projectId: hosts.projectId, name: hosts.name },
      sample: hostReadings.sample,
      facts: hostReadings.facts,
      listeners: hostListeners.listeners,
    })
    .from(hosts)
    .leftJoin(hostReadings, eq(hostReadings.hostId, hosts.id))
    .leftJoin(hostListeners, eq(hostListeners.hostId, hosts.id))
    .where(eq(hosts.id, hostId));
  if (!row) return undefined;
  const { host, sample, facts, listeners } = row;
  const names = [host.name, ...(facts ? [facts.hostname, ...facts.addresses] : [])];
  return {
    host,
    names: names.map((name) => name.toLowerCase()),
    items: itemsOn(host, sample, listeners ?? []),
  };
}

/** The item that a check's target leads to, if it runs from `from`. */
export function itemAt(
  { host, names, items }: Findings,
  target: string | null,
  from: unknown,
): Found | undefined {
  const place = target ? readPlace(target) : null;
  if (!place?.port) return undefined;
  const isLocal = from === host.name && (isLoopback(place.host) || place.host === 'localhost');
  return isLocal || names.includes(place.host)
    ? items.find(({ ports }) => ports.includes(place.port!))
    : undefined;
}

function readNearbyChecks({ host, names }: Findings) {
  const patterns = sql.param(names.map((name) => `%${name}%`));
  return db()
    .select({ target: checks.target, from: checks.hostName })
    .from(checks)
    .where(
      and(
        eq(checks.projectId, host.projectId),
        isNull(checks.archivedAt),
        or(eq(checks.hostName, host.name), sql`${checks.target} like any(${patterns}::text[])`),
      ),
    );
}

/** What nobody monitors yet, those with a check first. */
export async function readDiscovered(
  hostId: string,
): Promise<Record<'offered' | 'dismissed', DiscoveredItem[]>> {
  const findings = await readFindings(db(), hostId);
  if (!findings?.items.length) return { offered: [], dismissed: [] };
  const [serviceOf, nearby, dismissals] = await Promise.all([
    servicesOfWorkloads([findings.host.projectId], [hostId]),
    readNearbyChecks(findings),
    db().select({ id: dismissedItems.id }).from(dismissedItems).where(eq(dismissedItems.hostId, hostId)),
  ]);
  const checked = new Set(nearby.map(({ target, from }) => itemAt(findings, target, from)));
  const hidden = new Set(dismissals.map(({ id }) => id));
  const open = findings.items
    .filter((item) => !checked.has(item) && !serviceOf(hostId, item.kind, item.name))
    .map(({ id, kind, name, detail, ports, service, check }) => ({
      id,
      kind,
      name,
      detail,
      ports,
      service,
      check,
    }))
    .sort((a, b) => Number(!a.check) - Number(!b.check) || a.service.localeCompare(b.service));
  return {
    offered: open.filter(({ id }) => !hidden.has(id)),
    dismissed: open.filter(({ id }) => hidden.has(id)),
  };
}

export async function listDiscovered(hostId: string): Promise<DiscoveredItem[]> {
  return (await readDiscovered(hostId)).offered;
}
