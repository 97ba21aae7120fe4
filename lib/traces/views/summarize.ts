import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { readServiceNames } from '@/lib/services/names';
import type { Figures, summarizeTraces } from '../contracts';
import { readEndpoints } from '../rollups/read';
import { sumTallies } from '../rollups/tally';
import { widen } from '../rollups/tiers';
import type { RequestTally } from '../span';
import type { Scope } from './scope';

function figuresOf({ count, errors, latency }: RequestTally, seconds: number): Figures {
  return {
    count,
    errors,
    rps: count / seconds,
    errorRate: count > 0 ? errors / count : 0,
    p50Ms: latency.percentileMs(50),
    p95Ms: latency.percentileMs(95),
    p99Ms: latency.percentileMs(99),
  };
}

export async function summarize(
  scope: Scope,
  { search = '', limit, offset }: Input<typeof summarizeTraces>['query'],
): Promise<Output<typeof summarizeTraces>> {
  const range = widen(scope.range);
  const seconds = Math.max(1, (Math.min(range.to, now()) - range.from) / SECOND);
  const all = await readEndpoints(scope.projectIds, scope.range, scope);
  const nameOf = await readServiceNames(db(), all);
  const words = search.toLowerCase().split(/\s+/);
  const found = all
    .map((row) => ({ ...row, text: `${nameOf(row.serviceId).service} ${row.endpoint}`.toLowerCase() }))
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .sort((a, b) => b.tally.count - a.tally.count || (a.text < b.text ? -1 : 1));
  return {
    range,
    overall: figuresOf(sumTallies(all.map(({ tally }) => tally)), seconds),
    endpoints: found.slice(offset, offset + limit).map(({ serviceId, endpoint, tally }) => ({
      ...nameOf(serviceId),
      endpoint,
      ...figuresOf(tally, seconds),
    })),
    total: found.length,
    fromEbpf: all.find((row) => row.fromEbpf)?.fromEbpf,
  };
}
