import type { Samples } from '@/lib/series/samples';
import { allocateValues, type Grid, type Scope } from '../evaluate/scope';
import type { Points } from '../evaluate/line';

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
    const { start: first, stepMs, count } = this.ends;
    const { length } = times;
    for (let step = 0, start = 0, stop = 0; step < count; step++) {
      const end = first + step * stepMs;
      while (stop < length && times[stop]! <= end) stop++;
      while (start < stop && times[start]! <= end - windowMs) start++;
      starts[step] = start;
      stops[step] = stop;
      present[step] = stop - start >= least ? 1 : 0;
    }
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
