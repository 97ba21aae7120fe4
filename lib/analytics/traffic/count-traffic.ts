import { HOUR } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilTo, floorTo } from '@/lib/platform/storage/align';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import type { Site } from '../sites/schema';
import { QUARTER_MS } from './scan/quarters';
import { answer } from './read/answer';
import { readLoss } from './read/coverage';
import { Question } from './read/question';
import { openSource } from './read/source';

async function countSites(sites: Site[], edges: number[]): Promise<Question> {
  const question = new Question(edges);
  for (const site of sites) {
    question.gaps.push(...(await readLoss(site)));
    await inSnapshot(async (snapshot) =>
      answer(await openSource(snapshot, site, question.range), [question]),
    );
  }
  return question;
}

/** Exact to the millisecond, or null if that needs data which has expired. Time before a site began counts 0. */
export async function countTraffic(sites: Site[], range: TimeRange) {
  const question = await countSites(sites, [range.from, Math.max(range.from, range.to)]);
  const { visitors, views } = question.course.total;
  return question.covers() ? { visitors, views } : null;
}

/** Visitors and views of the buckets that start at `x`. Buckets of an hour or more move to quarter hours. */
export async function readVisitorBuckets(sites: Site[], x: number[], to: number) {
  const isCoarse = x.some((start, i) => (x[i + 1] ?? to) - start >= HOUR);
  const edges = isCoarse ? [...x.map((at) => floorTo(at, QUARTER_MS)), ceilTo(to, QUARTER_MS)] : [...x, to];
  const question = await countSites(sites, edges);
  const of = (metric: 'visitors' | 'views') =>
    question.course.buckets.map((sums, i) =>
      question.covers({ from: edges[i]!, to: edges[i + 1]! }) ? sums[metric] : null,
    );
  return { visitors: of('visitors'), views: of('views') };
}
