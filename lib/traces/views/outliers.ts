import { db } from '@/lib/platform/database/client';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { invalid } from '@/lib/platform/http/problem';
import { readServiceNames } from '@/lib/services/names';
import type { getTraceOutliers } from '../contracts';
import { readRequests } from '../rollups/read';
import { sumTallies } from '../rollups/tally';
import type { FoundSpan } from '../span';
import { servesEbpf } from '../store/match';
import { sampleSpans } from '../store/sample';
import { drawFlamegraph } from './flamegraph';
import { readTrees } from './read-trees';
import { durationsOf, matcherOf, requestsOf, type Scope } from './scope';
import { descend, outermost, type SpanNode } from './tree';

const MOST_A_SET = 100;
/** The p95 is known to 2%, and the request that set it belongs in the band. */
const P95_MARGIN = 0.98;

async function readP95({ projectIds, range, serviceId, endpoint }: Scope): Promise<number> {
  const services = await readRequests(
    projectIds,
    serviceId ? [serviceId] : null,
    [range.from],
    range.to,
    endpoint,
  );
  const p95 = sumTallies(services.flatMap(({ tallies }) => tallies)).latency.percentileMs(95) ?? 0;
  return Math.floor(p95 * P95_MARGIN * 1000) / 1000;
}

export async function findOutliers(
  scope: Scope,
  query: Input<typeof getTraceOutliers>['query'],
): Promise<Output<typeof getTraceOutliers>> {
  const { projectIds, range } = scope;
  const times = { from: query.bandFrom ?? range.from, to: query.bandTo ?? range.to };
  if (times.to <= times.from) throw invalid('bandTo', 'must be after bandFrom', 400);
  const durFrom = query.durFrom ?? (query.durTo === undefined ? await readP95(scope) : 0);
  const requests = requestsOf(scope);
  const banded = { ...requests, ...durationsOf({ durFrom, durTo: query.durTo }) };

  const samples = await Promise.all([
    sampleSpans(projectIds, times, banded, MOST_A_SET),
    sampleSpans(projectIds, range, requests, MOST_A_SET),
  ]);
  const [ofBand, ofAll] = await Promise.all([
    readTrees(projectIds, samples[0].spans),
    readTrees(projectIds, samples[1].spans),
  ]);

  const [isInBand, isInScope] = [matcherOf(times, banded), matcherOf(range, requests)];
  const pick = (trees: SpanNode<FoundSpan>[][], matches: typeof isInBand) =>
    trees.map((roots) => outermost(roots, matches)).filter(({ length }) => length > 0);
  const band = pick([...ofBand.trees.values()], isInBand);
  const rest = pick(
    [...ofAll.trees.values()].filter((roots) => outermost(roots, isInBand).length === 0),
    isInScope,
  );

  const nameOf = await readServiceNames(
    db(),
    [...descend([...band, ...rest].flat())].map(({ span }) => span),
  );
  const sampledIn = new Set(samples[1].spans.map(({ projectId }) => projectId));
  const standIns = await Promise.all([...sampledIn].map((projectId) => servesEbpf(projectId, range)));
  const { frames, bandMs, restMs } = drawFlamegraph({ band, rest }, nameOf);
  return {
    range,
    band: { ...times, durFrom, durTo: query.durTo ?? null, traces: band.length, averageMs: bandMs },
    rest: { traces: rest.length, averageMs: restMs },
    sampled: [...samples, ofBand, ofAll].some(({ isComplete }) => !isComplete),
    flamegraph: frames,
    fromEbpf: standIns.includes(true) || undefined,
  };
}
