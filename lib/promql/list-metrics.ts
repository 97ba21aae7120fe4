import type { Input, Output } from '@/lib/platform/operations/contract';
import { seriesUsage } from '@/lib/series/leases';
import { withBudget } from './budget';
import type { listMetrics } from './contracts';
import { countSeries, describeMetrics } from './sources/catalog';

const ALL_TIME = { from: 0, to: Number.MAX_SAFE_INTEGER };
/** Metadata is sent for a family, whose series have these after its name. */
const FAMILY_SUFFIX = /_(bucket|count|sum|total)$/;

export function readMetricList(
  projectIds: string[],
  { search = '', limit }: Input<typeof listMetrics>['query'],
  signal: AbortSignal,
): Promise<Output<typeof listMetrics>> {
  const words = search.toLowerCase().split(/\s+/);
  return withBudget({ signal }, async (budget) => {
    const counts = await countSeries(projectIds, ALL_TIME, budget);
    const descriptions = await describeMetrics(projectIds);
    const names = [...counts.keys()].filter((name) =>
      words.every((word) => name.toLowerCase().includes(word)),
    );
    const metrics = names
      .sort()
      .slice(0, limit)
      .map((name) => {
        const { type, unit, help } =
          descriptions.get(name) ?? descriptions.get(name.replace(FAMILY_SUFFIX, '')) ?? {};
        return {
          name,
          type: type || null,
          unit: unit || null,
          help: help || null,
          series: counts.get(name)!,
        };
      });
    return { metrics, total: names.length, ...(await seriesUsage(projectIds)) };
  });
}
