import { withQuery } from '@/components/data/paths';
import { formatCount } from '@/components/ui/format-number';
import type { VisitorLane } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import type { Gappy, Lane, Series } from './lane';

/** `x` may come from another answer than the visitors, and so be a bucket ahead or behind. */
export function visitorLane(lane: VisitorLane, x: number[], range: RangeQuery): Lane {
  const along = (values: Gappy) => x.map((start) => values[lane.x.indexOf(start)] ?? null);
  const usual: Series[] = lane.usual
    ? [{ name: 'usual', values: along(lane.usual), shape: 'line', color: 'faint' }]
    : [];
  return {
    label: 'Visitors',
    href: withQuery('/analytics', { site: lane.sites[0], ...range }),
    total: lane.total,
    format: (count) => (count === null ? '–' : formatCount(count)),
    leastCeiling: 4,
    whyEmpty: 'The views of this time are no longer kept',
    series: [{ values: along(lane.visitors), shape: 'area', color: 'series' }, ...usual],
  };
}
