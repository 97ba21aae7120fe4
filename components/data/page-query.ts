import { z } from 'zod';
import { line, queryInt, status } from '@/lib/platform/fields';
import { rangeQuery, resolveRange, type RangeQuery } from '@/lib/platform/range';
import { environment } from '@/lib/services/fields';

export type SearchParams = Record<string, string | string[] | undefined>;

export interface PageProps<Params = unknown> {
  params: Promise<Params>;
  searchParams: Promise<SearchParams>;
}

export const PAGE_SIZE = 50;

/** The range in a page's address. One that is missing or that the API would refuse gives the fallback. */
export function rangeOf(search: SearchParams, fallback: RangeQuery = { range: '24h' }): RangeQuery {
  try {
    const query = rangeQuery.parse(search);
    resolveRange(query, '24h', 0);
    return Object.keys(query).length > 0 ? query : fallback;
  } catch {
    return fallback;
  }
}

export const environmentOf = (search: SearchParams) => environment.safeParse(search.environment).data;

const listParams = z.object({
  search: line(200).optional().catch(undefined),
  status: status.optional().catch(undefined),
  page: queryInt(1, 100_000).catch(1),
});

/** The search, filter and page in a page's address, as the API takes them. */
export function listOf(search: SearchParams) {
  const { page, ...filters } = listParams.parse(search);
  return { ...filters, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

export type ListView = ReturnType<typeof listOf>;
