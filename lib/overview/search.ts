import { and, eq, inArray, isNull, sql, type SQLWrapper } from 'drizzle-orm';
import { sites } from '@/lib/analytics/sites/schema';
import { checks } from '@/lib/checks/schema';
import { inEnvironment, isOwnService } from '@/lib/health/map/traits';
import { readHostRows } from '@/lib/hosts/list';
import { hosts } from '@/lib/hosts/schema';
import { db } from '@/lib/platform/database/client';
import { anyContains } from '@/lib/platform/database/search';
import type { Output } from '@/lib/platform/operations/contract';
import { services } from '@/lib/services/schema';
import type { search } from './contracts';
import { serviceRank, statusOfRank } from '@/lib/health/status-order';

const MOST_RESULTS = 8;

// The shortest match is the closest, so an exact name always makes the list.
const closestFirst = (name: SQLWrapper) => sql`length(${name}), ${name}`;

export async function searchProject(projectIds: string[], text: string): Promise<Output<typeof search>> {
  const [foundServices, foundChecks, foundSites, foundHosts] = await Promise.all([
    db()
      .select({ project: services.projectId, name: services.name, rank: serviceRank })
      .from(services)
      .leftJoin(checks, and(eq(checks.serviceId, services.id), isNull(checks.archivedAt)))
      .where(
        and(
          inArray(services.projectId, projectIds),
          isNull(services.archivedAt),
          text ? anyContains([services.name], text) : and(inEnvironment(), isOwnService),
        ),
      )
      .groupBy(services.id)
      .orderBy(text ? closestFirst(services.name) : sql`${serviceRank}, ${services.name}`)
      .limit(MOST_RESULTS),
    db()
      .select({
        project: checks.projectId,
        id: checks.id,
        name: checks.name,
        service: services.name,
        status: checks.status,
      })
      .from(checks)
      .innerJoin(services, eq(services.id, checks.serviceId))
      .where(
        and(
          inArray(checks.projectId, projectIds),
          isNull(checks.archivedAt),
          anyContains([checks.name, checks.target], text),
        ),
      )
      .orderBy(closestFirst(checks.name))
      .limit(text ? MOST_RESULTS : 0),
    db()
      .select({ project: sites.projectId, name: sites.domain })
      .from(sites)
      .where(
        and(
          inArray(sites.projectId, projectIds),
          isNull(sites.archivedAt),
          anyContains([sites.domain], text),
        ),
      )
      .orderBy(closestFirst(sites.domain))
      .limit(MOST_RESULTS),
    text ? readHostRows(projectIds, anyContains([hosts.name], text)) : [],
  ]);
  return {
    services: foundServices.map(({ rank, ...named }) => ({ ...named, status: statusOfRank(rank) })),
    checks: foundChecks,
    sites: foundSites,
    hosts: foundHosts
      .sort((a, b) => a.name.length - b.name.length || a.name.localeCompare(b.name))
      .slice(0, MOST_RESULTS),
  };
}
