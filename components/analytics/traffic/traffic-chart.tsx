import { useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import type { Lane } from '@/components/charts/lane';
import { Card } from '@/components/ui/card';
import type { getAnalytics } from '@/lib/analytics/traffic/contracts';
import { DAY } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import type { RangeQuery } from '@/lib/platform/range';
import { SiteLanes } from '../site-lanes';
import { CsvLink } from './csv-link';
import { Figures } from './figures';
import { formatMetric, METRIC_NAMES, METRICS, whyMissing, type MetricName } from './metrics';
import type { Selection } from './selection';

/** Every metric is already here, so the address changes without asking the server. */
function chartMetric(name: MetricName): void {
  const url = new URL(location.href);
  url.searchParams.set('metric', name);
  history.replaceState(null, '', url);
}

interface TrafficChartProps {
  traffic: Output<typeof getAnalytics>;
  service: string | null;
  range: RangeQuery;
  selection: Selection;
}

export function TrafficChart({ traffic, service, range, selection }: TrafficChartProps) {
  const { series, totals, previous, timezone } = traffic;
  const wanted = useSearchParams().get('metric');
  const metric = METRIC_NAMES.find((name) => name === wanted) ?? 'visitors';
  const chart = useMemo(() => {
    const { series, totals, range, timezone } = traffic;
    const lane: Lane = {
      ...METRICS[metric],
      total: totals[metric],
      format: (value) => formatMetric(metric, value),
      series: [{ values: series[metric], shape: 'area', color: 'series', accrues: METRICS[metric].isCount }],
    };
    return {
      buckets: { range, x: series.x, stepMs: series.stepMs },
      lanes: [lane],
      dayZone: timezone,
      whyEmpty: totals[metric] === null ? whyMissing(metric, totals) : 'Nothing was counted in this time',
    };
  }, [traffic, metric]);
  return (
    <Card>
      <Figures totals={totals} previous={previous} charted={metric} onChart={chartMetric} />
      <SiteLanes {...chart} service={service} range={range} />
      <div className="-mr-2 -mb-2 flex items-center justify-between gap-4 pt-2 text-xs text-muted">
        <p className="min-w-0 wrap-anywhere">
          {service
            ? `With the deploys and incidents of ${service}.`
            : 'A site with a service has its deploys and incidents here.'}
          {series.stepMs >= DAY && ` Days are those of ${timezone}.`}
        </p>
        <CsvLink what="the chart" selection={selection} />
      </div>
    </Card>
  );
}
