import { useMemo, type ComponentProps } from 'react';
import { Card } from '@/components/ui/card';
import { formatLatency, formatPercent } from '@/components/ui/format-number';
import type { RunStats } from '@/lib/checks/contracts';
import type { IncidentRow } from '@/lib/incidents/contracts';
import type { VisitorLane } from '@/lib/overview/contracts';
import type { RangeQuery, TimeRange } from '@/lib/platform/range';
import type { Lane } from './lane';
import { Lanes } from './lanes';
import type { Mark } from './marks';
import { requestLanes, type Requests } from './request-lanes';
import { runsIn } from './run-buckets';
import { visitorLane } from './visitor-lane';

/** The share of runs that ended so. Where there were none, a grey line tells "none" from "no data". */
function shareLane(stats: RunStats, label: string, status: 'down' | 'degraded'): Lane {
  const shares = runsIn(stats).map((runs) => (runs.all > 0 ? (100 * runs[status]) / runs.all : null));
  const count = stats[status].reduce((sum, runs) => sum + runs, 0);
  return {
    label,
    total: stats.total.runs > 0 ? (100 * count) / stats.total.runs : null,
    format: formatPercent,
    leastCeiling: 1,
    series: [
      { values: shares, shape: 'bars', color: status },
      { values: shares.map((share) => share && 0), shape: 'line', color: 'faint' },
    ],
  };
}

function whyUntimed({ total }: RunStats): string | undefined {
  if (total.runs === 0) return undefined;
  return total.uptime === 0 ? 'Every run failed, so none was timed' : 'No run was timed';
}

function lanesOf(stats: RunStats, limitMs: number | null, tall: boolean, timed: string): Lane[] {
  return [
    {
      label: `${timed}, p95`,
      total: stats.total.p95,
      format: formatLatency,
      leastCeiling: 10,
      tall,
      whyEmpty: whyUntimed(stats),
      threshold:
        limitMs === null ? undefined : { value: limitMs, label: `limit: under ${formatLatency(limitMs)}` },
      series: [
        { values: stats.p95, shape: 'area', color: 'series' },
        { name: 'p50', values: stats.p50, shape: 'line', color: 'faint' },
      ],
    },
    ...(stats.degraded.some(Boolean) ? [shareLane(stats, 'Degraded runs', 'degraded')] : []),
    shareLane(stats, 'Failed runs', 'down'),
  ];
}

interface RunChartProps extends Pick<ComponentProps<typeof Card>, 'title' | 'actions'> {
  range: TimeRange;
  stats: RunStats;
  incidents: IncidentRow[];
  maintenance?: TimeRange[];
  marks: Mark[];
  limitMs?: number | null;
  tall?: boolean;
  /** What the runs' times measure. */
  timed?: string;
  visitors?: VisitorLane | null;
  requests?: Requests;
  /** The range as the address gives it, which the link to analytics keeps. */
  asked?: RangeQuery;
  below?: ComponentProps<typeof Lanes>['below'];
  /** False where there are no runs to draw, but only what is `below`. */
  hasRuns?: boolean;
}

/** The response times and failures of one check or of many. */
export function RunChart({
  range,
  stats,
  incidents,
  maintenance,
  marks,
  limitMs = null,
  tall = false,
  timed = 'Response time',
  visitors,
  requests,
  asked = range,
  below,
  hasRuns = true,
  ...heading
}: RunChartProps) {
  const buckets = useMemo(() => ({ range, x: stats.x, stepMs: stats.stepMs }), [range, stats]);
  const lanes = useMemo(
    () => [
      ...(visitors ? [visitorLane(visitors, buckets, asked)] : []),
      ...(requests ? requestLanes(requests, buckets, asked) : []),
      ...(hasRuns ? lanesOf(stats, limitMs, tall, timed) : []),
    ],
    [visitors, requests, buckets, asked, stats, limitMs, tall, timed, hasRuns],
  );
  return (
    <Card {...heading}>
      <Lanes
        buckets={buckets}
        lanes={lanes}
        incidents={incidents}
        maintenance={maintenance}
        marks={marks}
        below={below}
        whyEmpty={maintenance?.length ? 'No check ran outside maintenance' : 'No check ran in this time'}
      />
    </Card>
  );
}
