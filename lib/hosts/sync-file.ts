import { eq, inArray } from 'drizzle-orm';
import { isDeepStrictEqual } from 'node:util';
import { now } from '@/lib/platform/clock';
import { lock, type Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { announceHosts } from './announce';
import type { HostAlerts } from './fields';
import { HOSTS_LOCK } from './save';
import { hosts, type Host } from './schema';

interface FileHost {
  projectId: string;
  name: string;
  alerts: Partial<HostAlerts>;
}

const keyOf = ({ projectId, name }: FileHost) => `${projectId} ${name}`;

/** Adopts stored hosts by name, with their tokens, and archives those that left the file, which it returns. */
export async function syncFileHosts(tx: Database, wanted: FileHost[]): Promise<Host[]> {
  await lock(tx, HOSTS_LOCK);
  const unclaimed = new Map((await tx.select().from(hosts)).map((host) => [keyOf(host), host]));
  const changed: FileHost[] = [];
  for (const host of wanted) {
    const { projectId, name, alerts } = host;
    const stored = unclaimed.get(keyOf(host));
    unclaimed.delete(keyOf(host));
    if (stored?.source === 'file' && !stored.archivedAt && isDeepStrictEqual(stored.alerts, alerts)) continue;
    const defined = { alerts, source: 'file' as const, archivedAt: null };
    if (stored) await tx.update(hosts).set(defined).where(eq(hosts.id, stored.id));
    else await tx.insert(hosts).values({ ...defined, id: newId(), projectId, name, createdAt: now() });
    changed.push(host);
  }

  const left = [...unclaimed.values()].filter(({ source, archivedAt }) => source === 'file' && !archivedAt);
  const leftIds = left.map(({ id }) => id);
  await tx.update(hosts).set({ archivedAt: now() }).where(inArray(hosts.id, leftIds));

  const touched = [...changed, ...left];
  for (const projectId of new Set(touched.map((host) => host.projectId))) {
    const names = touched.filter((host) => host.projectId === projectId).map(({ name }) => name);
    await announceHosts(tx, projectId, names);
  }
  return left;
}
