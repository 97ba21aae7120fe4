import { formatCount, formatPercent } from '@/components/ui/format-number';
import type { Totals } from '@/lib/analytics/traffic/contracts';
import { describeDuration, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';

export type MetricName = keyof Totals;

interface Metric {
  label: string;
  format: (value: number) => string;
  leastCeiling: number;
  lowerIsBetter?: boolean;
  /** Not a rate or a mean. */
  isCount?: boolean;
}

function formatLength(ms: number): string {
  const whole = Math.round(ms / SECOND) * SECOND;
  const seconds = (whole % MINUTE) / SECOND;
  return describeDuration(whole) + (whole > MINUTE && whole < HOUR && seconds ? ` ${seconds} s` : '');
}

export const METRICS: Record<MetricName, Metric> = {
  visitors: { label: 'Visitors', format: formatCount, leastCeiling: 4, isCount: true },
  visits: { label: 'Visits', format: formatCount, leastCeiling: 4, isCount: true },
  views: { label: 'Views', format: formatCount, leastCeiling: 4, isCount: true },
  bounce: { label: 'Bounce rate', format: formatPercent, leastCeiling: 100, lowerIsBetter: true },
  time: { label: 'Visit length', format: formatLength, leastCeiling: MINUTE },
};

export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

export function formatMetric(name: MetricName, value: number | null): string {
  return value === null ? '–' : METRICS[name].format(value);
}

/** How a figure moved, or null when the two cannot be compared. A rate moves by points. */
export function changeOf(name: MetricName, totals: Totals, previous: Totals | null) {
  const [now, before] = [totals[name], previous?.[name] ?? null];
  const inPoints = name === 'bounce';
  if (now === null || before === null || (before === 0 && !inPoints)) return null;
  const moved = inPoints ? now - before : (100 * (now - before)) / before;
  const size = Number(Math.abs(moved).toFixed(Math.abs(moved) < 10 ? 1 : 0));
  return {
    direction: size === 0 ? null : moved > 0 ? ('up' as const) : ('down' as const),
    amount: `${size < 10 ? size : formatCount(size)}${inPoints ? ' pt' : '%'}`,
    isBetter: size > 0 && moved < 0 === Boolean(METRICS[name].lowerIsBetter),
    before: formatMetric(name, before),
  };
}

export function whyMissing(name: MetricName, { visits }: Totals): string {
  return visits === 0 && (name === 'bounce' || name === 'time') ? 'No visit began' : 'Not kept this far back';
}
