import { countOf } from '@/components/ui/format-number';
import type { getAnalytics } from '@/lib/analytics/traffic/contracts';
import type { Output } from '@/lib/platform/operations/contract';
import { changeOf } from './metrics';

export function verdictOf(
  { site, totals, previous }: Output<typeof getAnalytics>,
  filtered: boolean,
): string {
  const [metric, noun] =
    totals.visitors === null ? (['views', 'view'] as const) : (['visitors', 'visitor'] as const);
  const count = totals[metric];
  if (count === null)
    return `${filtered ? 'Filtered totals' : 'Totals'} of ${site} are not kept this far back`;
  const counted = filtered ? `matching ${noun}` : noun;
  if (count === 0) return `No ${counted}s on ${site}`;
  const change = changeOf(metric, totals, previous);
  return `${countOf(count, counted)} on ${site}${change?.direction ? `, ${change.direction}\u00a0${change.amount}` : ''}`;
}

export function whyNoViews({ totals }: Output<typeof getAnalytics>, filtered: boolean): string {
  if (totals.views !== null)
    return filtered ? 'Nothing matches the filters.' : 'Nothing was counted in this time.';
  return filtered ? 'Filters do not reach this far back; choose a shorter time.' : 'Not kept this far back.';
}
