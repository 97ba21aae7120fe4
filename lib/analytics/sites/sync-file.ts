import { and, eq, isNull, notInArray } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { ensureServices } from '@/lib/services/ensure';
import type { SiteFields } from './fields';
import { saveSite } from './save';
import { sites } from './schema';

/** Adopts stored sites by domain, and archives those that left the file. Returns the services that it names. */
export async function syncFileSites(
  tx: Database,
  wanted: (SiteFields & { projectId: string })[],
): Promise<string[]> {
  const stored = new Map((await tx.select().from(sites)).map((site) => [site.domain, site]));
  const serviceIds: string[] = [];
  for (const { projectId, domain, service, timezone } of wanted) {
    const serviceId = service ? (await ensureServices(tx, projectId, [service], 'file')).get(service)! : null;
    if (serviceId) serviceIds.push(serviceId);
    const definition = { projectId, domain, serviceId, timezone: timezone ?? 'UTC' };
    await saveSite(tx, stored.get(domain), { ...definition, source: 'file' });
  }
  const domains = wanted.map(({ domain }) => domain);
  await tx
    .update(sites)
    .set({ archivedAt: now() })
    .where(and(eq(sites.source, 'file'), isNull(sites.archivedAt), notInArray(sites.domain, domains)));
  return serviceIds;
}

export async function servicesWithPanelSites(tx: Database): Promise<string[]> {
  const rows = await tx.select({ serviceId: sites.serviceId }).from(sites).where(eq(sites.source, 'panel'));
  return rows.flatMap(({ serviceId }) => serviceId ?? []);
}
