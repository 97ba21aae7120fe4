import { now } from '@/lib/platform/clock';
import { invalid, Problem } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { drawChart } from './chart';
import { chartQuery, listMetrics } from './contracts';
import { readMetricList } from './list-metrics';
import { QueryError } from './result';

/** Turns a query's failure into the refusal of an operation. */
export function refuseQuery(error: unknown): never {
  if (!(error instanceof QueryError)) throw error;
  if (error.kind === 'canceled') throw new Problem(503, error.message);
  // Not a 503 for a timeout, which clients would try again.
  const status = error.kind === 'bad_data' ? 400 : 422;
  throw new Problem(status, error.message, invalid('query', error.message).extras);
}

export const metricOperations: Operation[] = [
  implement(chartQuery, ({ query }, { projectIds, request }) => {
    const wish = { ...query, range: resolveRange(query, '1h', now()) };
    return drawChart(projectIds, wish, request.signal).catch(refuseQuery);
  }),

  implement(listMetrics, ({ query }, { projectIds, request }) =>
    readMetricList(projectIds, query, request.signal).catch(refuseQuery),
  ),
];
