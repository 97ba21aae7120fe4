import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';
import { LONGEST_RANGE, type TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { matchesLabels } from '@/lib/series/matcher';
import type { Labels } from '@/lib/series/schema';
import { readRequests } from '@/lib/traces/rollups/read';
import { edgeAfter, edgeBefore } from '@/lib/traces/rollups/tiers';
import type { RequestTally } from '@/lib/traces/span';
import type { ReadBudget } from '../budget';
import type { StoredSeries } from '../source';
import { allowsName, NOTHING, type Description, type Provider } from './provider';
import { sampleTimes } from './sample-times';

const REQUESTS = 'kogut_requests_total';
const ERRORS = 'kogut_request_errors_total';
const DURATION = 'kogut_request_duration_seconds';
const BOUNDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];
const TALLIES_AT_ONCE = 50_000;

const DESCRIPTIONS: [string, Description][] = [
  [REQUESTS, { type: 'counter', unit: '', help: 'Requests in the traces of a service' }],
  [ERRORS, { type: 'counter', unit: '', help: 'Failed requests in the traces of a service' }],
  [DURATION, { type: 'histogram', unit: 'seconds', help: 'How long the requests of a service took' }],
];

interface Counter {
  labels: Labels & { __name__: string };
  of: (tally: RequestTally) => number;
}

const COUNTERS: Counter[] = [
  { labels: { __name__: REQUESTS }, of: ({ count }) => count },
  { labels: { __name__: ERRORS }, of: ({ errors }) => errors },
  { labels: { __name__: `${DURATION}_count` }, of: ({ latency }) => latency.size },
  { labels: { __name__: `${DURATION}_sum` }, of: ({ latency }) => latency.totalMs / SECOND },
  ...BOUNDS.map((bound) => ({
    labels: { __name__: `${DURATION}_bucket`, le: String(bound) },
    of: ({ latency }: RequestTally) => latency.countWithin(bound * SECOND),
  })),
  { labels: { __name__: `${DURATION}_bucket`, le: '+Inf' }, of: ({ latency }) => latency.size },
];

/** The edges of the finest rollups around the times. The last is never after now, as no request is. */
function edgesAround(times: Float64Array): number[] {
  const edges = [edgeBefore(times[0]!)];
  while (edges.at(-1)! <= times.at(-1)!) edges.push(edgeAfter(edges.at(-1)! + 1));
  return edges.with(-1, Math.min(edges.at(-1)!, now()));
}

/** Exact at each edge, and rising evenly between two. The first of `added` is all that came before them. */
function valuesAt(times: Float64Array, edges: number[], added: number[]): Float64Array {
  let [slot, before] = [1, added[0]!];
  return times.map((time) => {
    while (slot < edges.length - 1 && time >= edges[slot]!) before += added[slot++]!;
    const [from, to] = [edges[slot - 1]!, edges[slot]!];
    return before + added[slot]! * (time >= to ? 1 : (time - from) / (to - from));
  });
}

async function readCounters(
  projectId: string,
  wanted: Map<string, Counter[]>,
  range: TimeRange,
  budget: ReadBudget,
) {
  const series: StoredSeries[] = [];
  const times = sampleTimes(range, budget);
  if (times.length === 0) return series;
  const edges = edgesAround(times);
  const x = [Math.min(floorTo(now() - LONGEST_RANGE, DAY), edges[0]! - DAY), ...edges.slice(0, -1)];
  const ids = [...wanted.keys()];
  while (ids.length > 0) {
    const some = ids.splice(0, Math.ceil(TALLIES_AT_ONCE / x.length));
    for (const { serviceId, tallies } of await readRequests([projectId], some, x, x.at(-1)! + 1)) {
      // Zeros before the first request let a rate see that request.
      const begins = x[tallies.findIndex(({ count }) => count > 0)] ?? Infinity;
      const kept = times.filter((time) => time >= begins - HOUR);
      if (kept.length === 0) continue;
      for (const { labels, of } of wanted.get(serviceId)!) {
        budget.hold(kept.length);
        series.push({ labels, times: kept, values: valuesAt(kept, edges, tallies.map(of)) });
      }
      await budget.pause();
    }
  }
  return series;
}

const listHeard = (projectId: string) => db().$client<{ id: string; name: string }[]>`
  select id, name from services where project_id = ${projectId} and last_seen_at is not null and archived_at is null`;

/** Those of the services that had requests in the range, or in the day before it. */
async function keepActive(projectId: string, serviceIds: string[], range: TimeRange): Promise<string[]> {
  const to = Math.min(range.to, now()) + MINUTE;
  const active = await readRequests([projectId], serviceIds, [Math.min(range.from, to) - DAY], to);
  return active.filter(({ fromEbpf }) => !fromEbpf).map(({ serviceId }) => serviceId);
}

export const requests: Provider = {
  async find(projectId, { matchers, range }, budget) {
    const named = COUNTERS.filter(({ labels }) => allowsName(matchers, labels.__name__));
    if (named.length === 0) return NOTHING;
    const matching = new Map(
      (await listHeard(projectId)).flatMap(({ id, name }) => {
        const own = named
          .map(({ labels, of }) => ({ labels: { ...labels, service: name }, of }))
          .filter(({ labels }) => matchesLabels(matchers, labels));
        return own.length > 0 ? [[id, own] as const] : [];
      }),
    );
    if (matching.size === 0) return NOTHING;
    const active = await keepActive(projectId, [...matching.keys()], range);
    const wanted = new Map(active.map((serviceId) => [serviceId, matching.get(serviceId)!]));
    return {
      series: [...wanted.values()].flat().map(({ labels }) => ({ labels })),
      read: () => readCounters(projectId, wanted, range, budget),
    };
  },
  describe: () => Promise.resolve(DESCRIPTIONS),
  async countSeries(projectId, range) {
    const ids = (await listHeard(projectId)).map(({ id }) => id);
    const { length: series } = await keepActive(projectId, ids, range);
    return series === 0 ? [] : COUNTERS.map(({ labels }) => ({ name: labels.__name__, series }));
  },
};
