import { failedPercentOf } from '@/lib/health/slo/lanes';
import { readServed } from '@/lib/health/slo/windows';
import type { TimeRange } from '@/lib/platform/range';
import type { ServiceRow } from './contracts';

/** By service, its requests in the range. Those without any are left out. */
export async function readRowRequests(projectIds: string[], serviceIds: string[], range: TimeRange) {
  const figures = new Map<string, ServiceRow['served']>();
  for (const [id, [tally]] of await readServed(projectIds, serviceIds, [range.from], range.to)) {
    if (!tally?.count) continue;
    figures.set(id, {
      requests: tally.count,
      failedPercent: failedPercentOf(tally),
      p95: tally.latency.percentileMs(95),
    });
  }
  return figures;
}
