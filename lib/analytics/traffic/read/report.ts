import { now } from '@/lib/platform/clock';
import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import type { Site } from '../../sites/schema';
import { gridOf } from '../calendar';
import type { Filters, List, ListName, Totals, TrafficSeries } from '../contracts';
import type { Sums } from '../scan/course';
import { LISTS } from '../scan/tally';
import { LONGEST_DAY_MS } from '../store/days';
import { answer } from './answer';
import { periodBefore, readLoss, widen } from './coverage';
import { askForLists, finishLists, percentOf } from './lists';
import { Question } from './question';
import { openSource, readFirstHit } from './source';

const CURRENT_MS = 5 * MINUTE;
const TOP_ROWS = 10;
const UNKNOWN: Totals = { visitors: null, visits: null, views: null, bounce: null, time: null };

function totalsOf({ visitors, visits, views, bounces, duration }: Sums): Totals {
  if (visits === 0) return { ...UNKNOWN, visitors, visits, views };
  return { visitors, visits, views, bounce: percentOf(bounces, visits), time: Math.round(duration / visits) };
}

function seriesOf(question: Question, grid: { x: number[]; stepMs: number }): TrafficSeries {
  const { edges, buckets } = question.course;
  const totals = buckets.map((sums, i) =>
    question.covers({ from: edges[i]!, to: edges[i + 1]! }) ? totalsOf(sums) : UNKNOWN,
  );
  const of = (metric: keyof Totals) => totals.map((bucket) => bucket[metric]);
  return {
    ...grid,
    visitors: of('visitors'),
    visits: of('visits'),
    views: of('views'),
    bounce: of('bounce'),
    time: of('time'),
  };
}

export async function readReport(site: Site, requested: TimeRange, filters: Filters) {
  const loss = await readLoss(site);
  const current = new Question([now() + 1 - CURRENT_MS, now() + 1]);
  return inSnapshot(async (snapshot) => {
    // Widening either end of the range moves the start of the period before it.
    const reach = { from: periodBefore(requested).from - 3 * LONGEST_DAY_MS, to: requested.to };
    const source = await openSource(snapshot, site, reach, filters);
    const firstViewAt = await readFirstHit(snapshot, site);
    const range = widen(requested, source.days);
    const grid = gridOf(range, site.timezone);
    const asked = askForLists(source, [range.from, ...grid.x.slice(1), range.to], LISTS, loss);
    const before = periodBefore(range);
    const previous = new Question([widen(before, source.days).from, before.to], { wanted: source.wanted });
    previous.gaps.push(...loss, { from: -Infinity, to: Math.min(site.createdAt, firstViewAt ?? Infinity) });
    const reachesNow = reach.from <= current.range.from && reach.to >= current.range.from;
    const extras = [...(previous.covers(before) ? [previous] : []), ...(reachesNow ? [current] : [])];
    await answer(source, [...asked.questions, ...extras]);
    if (!reachesNow) await answer(await openSource(snapshot, site, current.range), [current]);
    const lists = await finishLists(source, asked, { limit: TOP_ROWS });
    return {
      range,
      totals: asked.main.covers() ? totalsOf(asked.main.course.total) : UNKNOWN,
      previous: previous.covers(before) ? totalsOf(previous.course.total) : null,
      series: seriesOf(asked.main, grid),
      dimensions: Object.fromEntries(lists) as Record<ListName, List>,
      current: current.course.total.visitors,
      firstViewAt,
    };
  });
}
