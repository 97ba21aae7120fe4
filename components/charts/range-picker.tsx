import { X } from 'lucide-react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { Button } from '@/components/ui/button';
import { Segmented } from '@/components/ui/segmented';
import { Time } from '@/components/ui/time';
import { NAMED_RANGES, type RangeName, type RangeQuery } from '@/lib/platform/range';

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
          <Time at={from} /> to <Time at={to} />
          <X className="text-muted" />
        </Button>
      )}
      <Segmented label="Time range" options={OPTIONS} value={range} onChange={choose} />
    </>
  );
}
