import { X } from 'lucide-react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { Button } from '@/components/ui/button';
import { formatMoment } from '@/components/ui/format-time';
import { useNow, useZone } from '@/components/ui/reader-clock';
import { Segmented } from '@/components/ui/segmented';
import { Time } from '@/components/ui/time';
import { NAMED_RANGES, type RangeName, type RangeQuery, type TimeRange } from '@/lib/platform/range';
import { CustomRangeButton } from './custom-range';

const OPTIONS = (Object.keys(NAMED_RANGES) as RangeName[]).map((name) => ({ value: name, label: name }));

const RANGE_WORDS: Record<RangeName, string> = {
  '1h': 'Last hour',
  '24h': 'Last 24 hours',
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
  '1y': 'Last year',
};

export function describeRange({ range }: RangeQuery): string {
  return range ? RANGE_WORDS[range] : 'Chosen time';
}

/** After an earlier date, a bare time would read as that same day. */
function Span({ from, to }: TimeRange) {
  const [now, zone] = [useNow(), useZone()];
  const isToday = (at: number) => formatMoment(at, now, zone) === formatMoment(at, at, zone);
  return (
    <>
      <Time at={from} /> to {isToday(to) && !isToday(from) && 'today '}
      <Time at={to} />
    </>
  );
}

/** `zoomed` is false for a from and to that the page chose itself, which there is no leaving. */
export function RangePicker({
  range: { range, from, to },
  zoomed = true,
}: {
  range: RangeQuery;
  zoomed?: boolean;
}) {
  const changeQuery = useChangeQuery();
  const choose = (name?: RangeName) => changeQuery({ range: name, from: undefined, to: undefined });
  return (
    <>
      {zoomed && from !== undefined && to !== undefined && (
        <Button onClick={() => choose()}>
          <span className="sr-only">Zoom out of</span>
          <Span from={from} to={to} />
          <X className="text-muted" />
        </Button>
      )}
      <div className="flex items-center gap-1">
        <Segmented label="Time range" options={OPTIONS} value={range} onChange={choose} />
        <CustomRangeButton range={{ range, from, to }} />
      </div>
    </>
  );
}
