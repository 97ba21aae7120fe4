import { z } from 'zod';
import { rangeOf, type SearchParams } from '@/components/data/page-query';
import { queryInt } from '@/lib/platform/fields';
import { resolveRange, type RangeQuery } from '@/lib/platform/range';
import { searchTraces, summarizeTraces } from '@/lib/traces/contracts';

const ENDPOINTS_A_PAGE = 15;
const ERRORS_AT_FIRST = 5;
export const MOST_ERRORS = 200;

const { service, endpoint, durFrom, durTo, failed, search, cursor } = searchTraces.query.shape;

const params = z.object({
  service: service.catch(undefined),
  endpoint: endpoint.catch(undefined),
  durFrom: durFrom.catch(undefined),
  durTo: durTo.catch(undefined),
  failed: failed.catch(undefined),
  search: search.catch(undefined),
  cursor: cursor.catch(undefined),
  named: summarizeTraces.query.shape.search.catch(undefined),
  page: queryInt(1, 100_000).catch(1),
  limit: queryInt(1, MOST_ERRORS).catch(ERRORS_AT_FIRST),
});

/** What the page's address chooses. A part that the API would refuse is left out. */
export function selectionOf(query: SearchParams) {
  const chosen = params.parse(query);
  if ((chosen.durTo ?? Infinity) < (chosen.durFrom ?? 0)) {
    [chosen.durFrom, chosen.durTo] = [chosen.durTo, chosen.durFrom];
  }
  const times = rangeOf({ from: query.bandFrom, to: query.bandTo }, {});
  const bandTimes = times.from === undefined ? undefined : resolveRange(times, '1h', 0);
  const hasBand = (bandTimes ?? chosen.durFrom ?? chosen.durTo) !== undefined;
  return { ...chosen, range: rangeOf(query, { range: '1h' }), bandTimes, hasBand };
}
export type Selection = ReturnType<typeof selectionOf>;

export const NO_BAND = {
  durFrom: undefined,
  durTo: undefined,
  bandFrom: undefined,
  bandTo: undefined,
  cursor: undefined,
};

export function readsOf(selection: Selection) {
  const { range, service, endpoint, durFrom, durTo, bandTimes, failed, search, cursor } = selection;
  const filters = { ...range, service, endpoint };
  const offset = (selection.page - 1) * ENDPOINTS_A_PAGE;
  return {
    summary: { query: { ...filters, search: selection.named, limit: ENDPOINTS_A_PAGE, offset } },
    heatmap: { query: filters },
    overlays: { query: { ...range, service } },
    errors: { query: { ...filters, limit: selection.limit } },
    outliers: { query: { ...filters, durFrom, durTo, bandFrom: bandTimes?.from, bandTo: bandTimes?.to } },
    traces: { query: { ...(bandTimes ?? range), service, endpoint, durFrom, durTo, failed, search, cursor } },
  };
}

export const busiestEndpoints = (service: string, range: RangeQuery) => ({
  query: { ...range, service, limit: 5 },
});

/** Telemetry sends no live updates, so a range that ends now is read again. */
export const pollOf = ({ range }: RangeQuery) => ({ refetchInterval: range ? 30_000 : undefined });
