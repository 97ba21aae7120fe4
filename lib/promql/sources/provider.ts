import type { TimeRange } from '@/lib/platform/range';
import type { Labels, Shelf } from '@/lib/series/schema';
import { matchesValue, type Matcher } from '@/lib/series/matcher';
import type { ReadBudget } from '../budget';
import type { Selection, StoredSeries } from '../source';

export interface Description {
  type: string;
  unit: string;
  help: string;
}

/** Where it is `stored` in the series store, rollups can stand in for its samples. */
export interface Found {
  labels: Labels;
  lookbackMs?: number;
  /** From then on it has no current value. */
  stoppedAt?: number | null;
  stored?: { shelf: Shelf; ids: number[] };
}

export interface Finding {
  series: Found[];
  /** From the project's metrics source, which may hold some of kogut's series too. */
  remote?: true;
  /** Leaves out those without samples in the range, and lends arrays as `Source.select` does. */
  read(): Promise<Iterable<StoredSeries>>;
}

/** One kind of data that queries see. It sends one statement at a time. */
export interface Provider {
  find(projectId: string, selection: Selection, budget: ReadBudget): Promise<Finding>;
  describe(projectId: string): Promise<Iterable<[metric: string, Description]>>;
  /** Quicker ways to what the series of `find` would tell. */
  labelNames?(projectId: string, selection: Selection, budget: ReadBudget): Promise<string[]>;
  labelValues?(projectId: string, selection: Selection, name: string, budget: ReadBudget): Promise<string[]>;
  countSeries?(
    projectId: string,
    range: TimeRange,
    budget: ReadBudget,
  ): Promise<{ name: string; series: number }[]>;
}

/** The memory that one series' labels and arrays take, in samples. */
export const SERIES_COST = 50;

export const NOTHING: Finding = { series: [], read: () => Promise.resolve([]) };

export const allowsName = (matchers: Matcher[], metric: string) =>
  matchers.every((matcher) => matcher.name !== '__name__' || matchesValue(matcher, metric));
