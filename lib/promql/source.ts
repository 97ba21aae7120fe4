import type { TimeRange } from '@/lib/platform/range';
import type { Matcher } from '@/lib/series/matcher';
import type { Samples } from '@/lib/series/samples';
import type { Labels } from '@/lib/series/schema';

/** Samples in order of time, stale markers included. `__name__` is among the labels. */
export interface StoredSeries extends Samples {
  labels: Labels;
  /** How long a sample stays current, where that is not five minutes. */
  lookbackMs?: number;
}

/** What one selector of a query reads. */
export interface Selection {
  matchers: Matcher[];
  /** From `from` up to but without `to`. */
  range: TimeRange;
}

/** A selection with what the query does to it. */
export interface Reading extends Selection {
  /** The function around the selector, or null for a plain one. */
  fn: string | null;
  /** The selector's range, or how far it looks back. */
  windowMs: number;
  /** Where the windows end, with `offset` and `@` applied. */
  steps: { start: number; end: number; stepMs: number };
}

/** What a query may still spend. Each of these throws once a limit is passed or the caller has gone. */
export interface Budget {
  /** Call it before the memory is taken. */
  hold(samples: number): void;
  /** Lets other work run, if this query has had the thread for a few milliseconds. */
  pause(): Promise<void> | undefined;
}

/** Where a query's series come from. */
export interface Source {
  /** To be gone through once. A series' arrays are lent until the next is asked for. */
  select(selection: Selection, budget: Budget): Promise<Iterable<StoredSeries>>;
  /** Asked first. Unless it gives null, its samples are the results of `fn` at the times of `steps`. */
  summarize?(
    reading: Reading,
    budget: Budget,
  ): Promise<{ series: StoredSeries[]; warnings: string[] } | null>;
}
