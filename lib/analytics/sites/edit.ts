import { setTimeout as pause } from 'node:timers/promises';
import { eq } from 'drizzle-orm';
import { addCheck } from '@/lib/checks/edit';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { invalid, ownedByFile } from '@/lib/platform/http/problem';
import { EVERYTHING } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { ensureServices } from '@/lib/services/ensure';
import { SITES_TRUSTED_MS } from '../collect/known-sites';
import { forgetErrors } from '../errors/forget';
import { forgetTraffic } from '../traffic/forget';
import { forgetVitals } from '../vitals/forget';
import { findSite } from './find';
import type { NewSite, SiteChange } from './input';
import { saveSite, SITES_LOCK } from './save';
import { sites, type Site } from './schema';

function editing<T>(projectId: string, work: (tx: Database) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lock(tx, SITES_LOCK);
    const result = await work(tx);
    await invalidate(tx, projectId, [EVERYTHING]);
    return result;
  });
}

async function serviceIdOf(tx: Database, projectId: string, name: string | null | undefined) {
  return name ? (await ensureServices(tx, projectId, [name], 'panel')).get(name)! : null;
}

async function findPanelSite(tx: Database, projectId: string, domain: string): Promise<Site> {
  const site = await findSite([projectId], domain, tx);
  if (site.source === 'file') throw ownedByFile('site');
  return site;
}

export function createSite(projectId: string, { domain, service, timezone, check }: NewSite) {
  return editing(projectId, async (tx) => {
    const [stored] = await tx.select().from(sites).where(eq(sites.domain, domain));
    if (stored && stored.projectId !== projectId) {
      throw invalid('domain', `${domain} belongs to another project`, 409);
    }
    if (stored?.archivedAt === null) throw invalid('domain', `${domain} is already a site`, 409);
    const siteId = await saveSite(tx, stored, {
      projectId,
      domain,
      serviceId: await serviceIdOf(tx, projectId, service ?? check?.service),
      timezone: timezone ?? stored?.timezone ?? 'UTC',
      source: 'panel',
    });
    return { siteId, checkId: check ? await addCheck(tx, projectId, check) : null };
  });
}

export function reviseSite(projectId: string, domain: string, { service, timezone }: SiteChange) {
  return editing(projectId, async (tx) => {
    const site = await findPanelSite(tx, projectId, domain);
    return saveSite(tx, site, {
      projectId,
      domain: site.domain,
      serviceId: service === undefined ? site.serviceId : await serviceIdOf(tx, projectId, service),
      timezone: timezone === undefined ? site.timezone : (timezone ?? 'UTC'),
      source: site.source,
    });
  });
}

export async function forgetCounts(tx: Database, siteId: number): Promise<void> {
  await forgetTraffic(tx, siteId);
  await forgetErrors(tx, siteId);
  await forgetVitals(tx, siteId);
}

export async function removeSite(projectId: string, domain: string): Promise<void> {
  const siteId = await editing(projectId, async (tx) => {
    const { id } = await findPanelSite(tx, projectId, domain);
    await forgetCounts(tx, id);
    await tx.delete(sites).where(eq(sites.id, id));
    return id;
  });
  // Once no web process believes in the site any more, what they took meanwhile goes too.
  await pause(SITES_TRUSTED_MS);
  await transaction((tx) => forgetCounts(tx, siteId));
}
