import { withQuery } from '@/components/data/paths';
import { formatCount } from '@/components/ui/format-number';
import type { VisitorLane } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { isCutShort, type Buckets, type Gappy, type Lane, type Series } from './lane';

/** A bucket that the range cuts short would look like a drop, so it is drawn only once it has caught up. */
function withoutFalseDrop(values: Gappy, buckets: Buckets): Gappy {
  const isBehind = (values.at(-1) ?? 0) < (values.at(-2) ?? 0);
  return isBehind && isCutShort(buckets, values.length - 1) ? values.with(-1, null) : values;
}

/** The buckets may come from another answer than the visitors, and so be a bucket ahead or behind. */
export function visitorLane(lane: VisitorLane, buckets: Buckets, asked: RangeQuery): Lane {
  const along = (values: Gappy) =>
    withoutFalseDrop(
      buckets.x.map((start) => values[lane.x.indexOf(start)] ?? null),
      buckets,
    );
  const usual: Series[] = lane.usual
    ? [{ name: 'usual', values: along(lane.usual), shape: 'line', color: 'faint' }]
    : [];
  return {
    label: 'Visitors',
    href: withQuery('/analytics', { site: lane.sites[0], ...asked }),
    total: lane.total,
    format: (count) => (count === null ? '–' : formatCount(count)),
    leastCeiling: 4,
    whyEmpty: 'The views of this time are no longer kept',
    series: [{ values: along(lane.visitors), shape: 'area', color: 'series' }, ...usual],
  };
}
