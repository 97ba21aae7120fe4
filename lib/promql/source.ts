import type { TimeRange } from '@/lib/platform/range';
import type { Matcher } from '@/lib/series/matcher';
import type { Samples } from '@/lib/series/samples';
import type { Labels } from '@/lib/series/schema';

/** Samples in order of time, stale markers included. `__name__` is among the labels. */
export interface StoredSeries extends Samples {
  labels: Labels;
}

/** What one selector of a query reads. */
export interface Selection {
  matchers: Matcher[];
  /** From `from` up to but without `to`. */
  range: TimeRange;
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
  select(selection: Selection, budget: Budget): Promise<StoredSeries[]>;
}
