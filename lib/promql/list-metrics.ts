import { RE2JS, RE2JSSyntaxException } from 're2js';
import { invalid } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { seriesUsage } from '@/lib/series/leases';
import { withBudget } from './budget';
import type { listMetrics } from './contracts';
import { countSeries, describeMetrics } from './sources/catalog';

const ALL_TIME = { from: 0, to: Number.MAX_SAFE_INTEGER };
/** Metadata is sent for a family, whose series have these after its name. */
const FAMILY_SUFFIX = /_(bucket|count|sum|total)$/;

function compile(match: string): RE2JS {
  try {
    return RE2JS.compile(match, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    throw invalid('match', `must be an RE2 pattern, such as ^http_.*_total$; ${error.getDescription()}`, 400);
  }
}

export function readMetricList(
  projectIds: string[],
  { search = '', match, limit }: Input<typeof listMetrics>['query'],
  signal: AbortSignal,
): Promise<Output<typeof listMetrics>> {
  const words = search.toLowerCase().split(/\s+/);
  const pattern = match ? compile(match) : undefined;
  let warning: string | undefined;
  const onMiss = (message: string) => void (warning = message);
  return withBudget({ signal, onMiss }, async (budget) => {
    const counts = await countSeries(projectIds, ALL_TIME, budget);
    const descriptions = await describeMetrics(projectIds);
    const names = [...counts.keys()].filter(
      (name) => words.every((word) => name.toLowerCase().includes(word)) && (pattern?.test(name) ?? true),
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
    return { metrics, total: names.length, warning, ...(await seriesUsage(projectIds)) };
  });
}
