import clsx from 'clsx';
import { useMemo } from 'react';
import type { Lane } from '@/components/charts/lane';
import { Card } from '@/components/ui/card';
import { StatusMark } from '@/components/ui/status-mark';
import { THRESHOLDS, VITALS, type getVitals, type Vital } from '@/lib/analytics/vitals/contracts';
import type { Output } from '@/lib/platform/operations/contract';
import type { RangeQuery } from '@/lib/platform/range';
import { SiteLanes } from '../site-lanes';
import { formatVital, MEANINGS, RATINGS } from './reading';

interface VitalsChartProps {
  answer: Output<typeof getVitals>;
  service: string | null;
  range: RangeQuery;
  charted: Vital;
  onChart: (vital: Vital) => void;
}

export function VitalsChart({ answer, charted, onChart, ...overlays }: VitalsChartProps) {
  const chart = useMemo(() => {
    const { good } = THRESHOLDS[charted];
    const lane: Lane = {
      label: charted,
      total: answer.overall[charted]?.p75 ?? null,
      format: (value) => formatVital(charted, value),
      series: [{ values: answer.series.p75[charted], shape: 'line', color: 'series' }],
      leastCeiling: good,
      threshold: { value: good, label: `Good up to ${formatVital(charted, good)}` },
      tall: true,
    };
    return { buckets: { ...answer.series, range: answer.range }, lanes: [lane] };
  }, [answer, charted]);
  return (
    <Card>
      <div role="group" aria-label="Vital to chart" className="-m-2 mb-2 flex flex-wrap gap-1">
        {VITALS.map((vital) => {
          const measured = answer.overall[vital];
          return (
            <button
              key={vital}
              type="button"
              aria-pressed={vital === charted}
              onClick={() => onChart(vital)}
              className="grow basis-36 rounded-lg border border-transparent px-3 py-2.5 text-left text-xs text-muted hover:bg-ink/4 aria-pressed:border-series/50 aria-pressed:bg-series/6"
            >
              <span className="block whitespace-nowrap">
                <b className="font-semibold">{vital}</b> {MEANINGS[vital]}
              </span>{' '}
              <span
                className={clsx(
                  'block text-[22px] leading-8 font-semibold tabular-nums',
                  measured && 'text-ink',
                )}
              >
                {formatVital(vital, measured?.p75 ?? null)}
              </span>{' '}
              {measured ? <StatusMark {...RATINGS[measured.rating]} withWord /> : 'Not measured'}
            </button>
          );
        })}
      </div>
      <SiteLanes {...chart} {...overlays} whyEmpty={`No browser measured ${charted} in this time`} />
    </Card>
  );
}
