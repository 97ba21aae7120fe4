import type { Histogram } from '@/lib/platform/storage/histogram';
import type { RequestTally } from '@/lib/traces/span';
import type { Proportion } from '../statistics/proportions';

const LEAST_SLOWER_MS = 25;

export const failedOf = ({ count, errors }: RequestTally): Proportion => ({ hits: errors, total: count });

/** What is unusually slow for a service: twice its usual p95, and enough more for a person to care. */
export const slowLimitOf = (usualP95: number) => Math.max(2 * usualP95, usualP95 + LEAST_SLOWER_MS);

export function slowerThan(limitMs: number, latency: Histogram): Proportion {
  return { hits: latency.size - latency.countWithin(limitMs), total: latency.size };
}
