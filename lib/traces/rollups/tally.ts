import { Histogram } from '@/lib/platform/storage/histogram';
import type { RequestTally } from '../span';

export const emptyTally = (): RequestTally => ({ count: 0, errors: 0, latency: new Histogram() });

export function addTally(into: RequestTally, other: RequestTally): RequestTally {
  into.count += other.count;
  into.errors += other.errors;
  into.latency.add(other.latency, 1);
  return into;
}

export const sumTallies = (tallies: RequestTally[]) => tallies.reduce(addTally, emptyTally());
