import type { RunStats } from '@/lib/checks/contracts';

export interface Runs {
  start: number;
  degraded: number;
  down: number;
  all: number;
}

/** Counts of runs per bucket. Neighbours are added together until there are at most `most` buckets. */
export function runsIn({ x, up, degraded, down }: RunStats, most = x.length): Runs[] {
  const merged = Math.ceil(x.length / most);
  const sum = (counts: number[], from: number) =>
    counts.slice(from, from + merged).reduce((a, b) => a + b, 0);
  return x.flatMap((start, index) => {
    if (index % merged !== 0) return [];
    const bad = { degraded: sum(degraded, index), down: sum(down, index) };
    return { start, ...bad, all: sum(up, index) + bad.degraded + bad.down };
  });
}

/** The newest bucket may be seconds old, and alone would show a service that is down as green or blank. */
export function joinNewest(buckets: Runs[]): Runs[] {
  const [before, newest] = buckets.slice(-2);
  if (!before || !newest) return buckets;
  const both = (count: 'degraded' | 'down' | 'all') => before[count] + newest[count];
  return [
    ...buckets.slice(0, -2),
    { start: before.start, degraded: both('degraded'), down: both('down'), all: both('all') },
  ];
}
