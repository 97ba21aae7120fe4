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
