import { and, eq, inArray, isNull } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { normalDomain } from './domain';
import { sites, type Site } from './schema';

export const liveIn = (projectIds: string[]) =>
  and(inArray(sites.projectId, projectIds), isNull(sites.archivedAt));

/** The site of a domain in any spelling, or the first site. */
export async function findSite(
  projectIds: string[],
  domain: string | undefined,
  database: Database = db(),
): Promise<Site> {
  const named = domain === undefined ? undefined : eq(sites.domain, normalDomain(domain) ?? '');
  const [site] = await database
    .select()
    .from(sites)
    .where(and(liveIn(projectIds), named))
    .orderBy(sites.id)
    .limit(1);
  if (!site) throw new Problem(404, named ? `no such site: ${domain}` : 'no site has been added yet');
  return site;
}
