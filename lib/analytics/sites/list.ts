import { and, eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { Context } from '@/lib/platform/operations/operation';
import { publicOrigin } from '@/lib/platform/operations/public-origin';
import { services } from '@/lib/services/schema';
import type { SiteRow } from './contracts';
import { liveIn } from './find';
import { sites } from './schema';

export async function readSiteRows(context: Context, onlyId?: number): Promise<SiteRow[]> {
  const base = await publicOrigin(context);
  const rows = await db()
    .select({ site: sites, service: services.name })
    .from(sites)
    .leftJoin(services, eq(services.id, sites.serviceId))
    .where(and(liveIn(context.projectIds), onlyId === undefined ? undefined : eq(sites.id, onlyId)))
    .orderBy(sites.id);
  return rows.map(({ site: { projectId, domain, timezone, source, createdAt }, service }) => ({
    project: projectId,
    domain,
    service,
    timezone,
    managed: source === 'file',
    createdAt,
    snippet: `<script defer src="${base}/b.js" data-site="${domain}"></script>`,
  }));
}
