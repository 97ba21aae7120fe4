import type { Samples } from '@/lib/series/samples';
import { allocateValues, type Grid, type Scope } from '../evaluate/scope';
import type { Points } from '../evaluate/line';

/** Writes, for the first `count` steps, how many samples lie at or before each. */
function countUpTo(times: Float64Array, first: number, stepMs: number, counts: Int32Array, count: number) {
  const { length } = times;
  for (let step = 0, next = 0; step < count; step++) {
    const end = first + step * stepMs;
    while (next < length && times[next]! <= end) next++;
    counts[step] = next;
  }
}

/** One series at a time, with the samples of each step: from `starts[step]` up to but without `stops[step]`. */
export class Windows implements Samples {
  times: Float64Array = new Float64Array();
  values: Float64Array = this.times;
  readonly starts: Int32Array;
  readonly stops: Int32Array;
  private readonly spares: Float64Array[] = [];

  constructor(
    readonly ends: Grid,
    readonly windowMs: number,
    /** The function's scalar argument, if it has one. */
    readonly parameter: Float64Array,
    readonly scope: Scope,
  ) {
    const bounds = new Int32Array(allocateValues(scope).buffer);
    this.starts = bounds.subarray(0, ends.count);
    this.stops = bounds.subarray(ends.count);
  }

  /** Moves to a series, and marks the steps that have at least `least` samples. */
  load({ times, values }: Samples, least: number, present: Uint8Array) {
    this.times = times;
    this.values = values;
    const { starts, stops, windowMs } = this;
    const { start, stepMs, count } = this.ends;
    countUpTo(times, start, stepMs, stops, count);
    // A window of whole steps starts where an earlier one stopped.
    const lag = windowMs % stepMs === 0 ? Math.min(windowMs / stepMs, count) : count;
    countUpTo(times, start - windowMs, stepMs, starts, lag);
    starts.set(stops.subarray(0, count - lag), lag);
    for (let step = 0; step < count; step++) present[step] = stops[step]! - starts[step]! >= least ? 1 : 0;
  }

  /** Working memory, by default a place for each sample. It holds whatever was last written to that slot. */
  spare(slot: number, length = this.times.length): Float64Array {
    const spare = this.spares[slot];
    if (spare && spare.length >= length) return spare;
    this.scope.budget.hold(length - (spare?.length ?? 0));
    return (this.spares[slot] = new Float64Array(length));
  }
}

/** Fills the values of the steps that are marked as present. */
export type WindowFunction = (windows: Windows, out: Points) => void | Promise<void>;
