import { now } from '@/lib/platform/clock';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange, type RangeQuery } from '@/lib/platform/range';
import { readSharedAddress } from '../collect/shared-address';
import { findSite } from '../sites/find';
import { exportAnalytics, getAnalytics, getAnalyticsList, getEventProperties } from './contracts';
import { listCsv, seriesCsv } from './csv';
import { readList } from './read/lists';
import { readProperties } from './read/properties';
import { readReport } from './read/report';

/** A range leaves out its end, so a named one ends just after now to hold a view of this millisecond. */
const rangeOf = (query: RangeQuery) => resolveRange(query, '24h', now() + 1);

export const trafficOperations: Operation[] = [
  implement(getAnalytics, async ({ query }, { projectIds }) => {
    const site = await findSite(projectIds, query.site);
    const [report, sharedAddress] = await Promise.all([
      readReport(site, rangeOf(query), query),
      readSharedAddress(site.id),
    ]);
    return { site: site.domain, timezone: site.timezone, ...report, sharedAddress };
  }),
  implement(getAnalyticsList, async ({ params, query }, { projectIds }) =>
    readList(await findSite(projectIds, query.site), rangeOf(query), query, params.list, query),
  ),
  implement(getEventProperties, async ({ query }, { projectIds }) => ({
    properties: await readProperties(await findSite(projectIds, query.site), rangeOf(query), query),
  })),
  implement(exportAnalytics, async ({ query }, { projectIds }) => {
    const site = await findSite(projectIds, query.site);
    return query.list
      ? listCsv(site, rangeOf(query), query, query.list)
      : seriesCsv(site, rangeOf(query), query);
  }),
];
