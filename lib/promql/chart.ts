import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { forEachPaced } from '@/lib/platform/storage/pace';
import type { chartQuery } from './contracts';
import { queryRange } from './query';
import { QueryError, type Steps } from './result';
import type { StoredSeries } from './source';

const MOST_CHOSEN_STEPS = 400;
/** An operation's answer is checked and written in one go. */
const MOST_POINTS = 500_000;
const STEPS = [
  ...[1, 2, 5, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
];

/** The shortest round step of which the range has at most so many. */
export function stepFor({ from, to }: TimeRange, most: number): number {
  return STEPS.find((step) => (to - from) / step <= most) ?? ceilTo((to - from) / most, DAY);
}

/** On multiples of the step, so that a chart keeps its shape as time passes. */
export function stepsOver({ from, to }: TimeRange, wantedMs?: number): Steps {
  const stepMs = wantedMs ?? stepFor({ from, to }, MOST_CHOSEN_STEPS);
  const [start, end] = [ceilTo(from, stepMs), floorTo(to, stepMs)];
  return start <= end ? { start, end, stepMs } : { start: to, end: to, stepMs };
}

function peakOf({ values }: StoredSeries): number {
  let peak = -1;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]!);
    if (size > peak && size < Infinity) peak = size;
  }
  return peak;
}

function onAxis({ labels, times, values }: StoredSeries, { start, stepMs }: Steps, length: number) {
  const placed = Array<number | null>(length).fill(null);
  let notFinite: Record<number, 'NaN' | '+Inf' | '-Inf'> | undefined;
  values.forEach((value, i) => {
    const place = (times[i]! - start) / stepMs;
    if (Number.isFinite(value)) placed[place] = value;
    else if (Number.isNaN(value)) (notFinite ??= {})[place] = 'NaN';
    else (notFinite ??= {})[place] = value > 0 ? '+Inf' : '-Inf';
  });
  return { labels, values: placed, notFinite };
}

export async function drawChart(
  projectIds: string[],
  { query, range, stepMs, limit }: { query: string; range: TimeRange; stepMs?: number; limit: number },
  signal: AbortSignal,
): Promise<Output<typeof chartQuery>> {
  const steps = stepsOver(range, stepMs);
  const { value, warnings, infos } = await queryRange(projectIds, query, steps, { signal });
  const length = (steps.end - steps.start) / steps.stepMs + 1;
  if (length * Math.min(limit, value.series.length) > MOST_POINTS) {
    const most = MOST_POINTS.toLocaleString('en');
    throw new QueryError(
      'execution',
      `a chart has at most ${most} points; widen the step, or show fewer series`,
    );
  }
  const ranked: { series: StoredSeries; peak: number }[] = [];
  await forEachPaced(value.series, (series) => ranked.push({ series, peak: peakOf(series) }));
  const largest = ranked.sort((a, b) => b.peak - a.peak).slice(0, limit);
  return {
    range,
    x: Array.from({ length }, (_, i) => steps.start + i * steps.stepMs),
    stepMs: steps.stepMs,
    series: largest.map(({ series }) => onAxis(series, steps, length)),
    total: ranked.length,
    warnings: [...warnings, ...infos],
  };
}
