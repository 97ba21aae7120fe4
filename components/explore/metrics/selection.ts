import { z } from 'zod';
import { rangeOf, type SearchParams } from '@/components/data/page-query';
import { MOST_LISTED } from '@/lib/changes/contracts';
import { line, queryInt } from '@/lib/platform/fields';
import { tableQuery } from '@/lib/promql/table/contracts';

const { sort, order } = tableQuery.query.shape;

const params = z.object({
  query: z.string().trim().catch(''),
  view: z.enum(['chart', 'table']).catch('chart'),
  sort: sort.catch(undefined),
  order: order.catch(undefined),
  search: line(200).optional().catch(undefined),
  limit: queryInt(1, 1000).optional().catch(undefined),
});

/** All that the page's address says. */
export function selectionOf(search: SearchParams) {
  return { ...params.parse(search), range: rangeOf(search, { range: '1h' }) };
}

export type Selection = ReturnType<typeof selectionOf>;

/** The inputs of the page's reads, which the server and the browser must agree on. */
export function readsOf({ query, range, sort, order, search, limit }: Selection) {
  return {
    chart: { query: { ...range, query, limit } },
    table: { query: { ...range, query, limit, sort, order } },
    metrics: { query: { search, limit } },
    changes: { query: { ...range, limit: MOST_LISTED } },
    incidents: { query: range },
  };
}
