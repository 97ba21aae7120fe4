// Sums and extremes of moving windows, in time that does not grow with the window. Taking away the samples
// that leave would keep their rounding errors and NaNs. So a window is cut at `split`: the part before it is
// looked up in totals built backwards, and the part after it only grows, until the window has passed the cut.
import type { Points } from '../evaluate/line';
import { compensate, roundingError } from './arithmetic';
import type { Windows } from './windows';

/** Adds up `terms`, leaving out the first `skip` of each window. Uses the spare slots 0 and 1. */
export function slideSum(windows: Windows, terms: Float64Array, skip: number, { values, present }: Points) {
  const { starts, stops } = windows;
  const sums = windows.spare(0);
  const errors = windows.spare(1);
  for (let step = 0, split = 0, next = 0, sum = 0, error = 0; step < values.length; step++) {
    const start = starts[step]! + skip;
    const stop = stops[step]!;
    values[step] = 0;
    if (!present[step] || start >= stop) continue;
    if (start >= split) {
      sum = error = 0;
      for (let i = stop - 1; i >= start; i--) {
        const total = sum + terms[i]!;
        errors[i] = error += roundingError(sum, terms[i]!, total);
        sums[i] = sum = total;
      }
      sum = error = 0;
      split = next = stop;
    }
    for (; next < stop; next++) {
      const total = sum + terms[next]!;
      error += roundingError(sum, terms[next]!, total);
      sum = total;
    }
    const total = sums[start]! + sum;
    values[step] = compensate(total, errors[start]! + error + roundingError(sums[start]!, sum, total));
  }
}

const larger = (best: number, other: number) => (other > best || best !== best ? other : best);

/** The largest for a `sign` of 1, the smallest for -1. NaN wins only where there is nothing else. */
export function slideExtreme(windows: Windows, sign: number, { values, present }: Points) {
  const { starts, stops, values: samples } = windows;
  const earlier = windows.spare(0);
  for (let step = 0, split = 0, next = 0, best = NaN; step < values.length; step++) {
    if (!present[step]) continue;
    const start = starts[step]!;
    const stop = stops[step]!;
    if (start >= split) {
      best = NaN;
      for (let i = stop - 1; i >= start; i--) earlier[i] = best = larger(best, sign * samples[i]!);
      best = NaN;
      split = next = stop;
    }
    for (; next < stop; next++) best = larger(best, sign * samples[next]!);
    values[step] = sign * larger(earlier[start]!, best);
  }
}

/**
 * The covariance of two quantities in each window, and the mean of the first. Both are measured from the
 * sample before the cut, which is always in the window, so that large values do not cancel.
 */
export function slideCovariance(
  windows: Windows,
  xs: Float64Array,
  ys: Float64Array,
  { values, present }: Points,
  means?: Float64Array,
) {
  const { starts, stops } = windows;
  const [sumsX, sumsY, sumsXY] = [windows.spare(0), windows.spare(1), windows.spare(2)];
  for (let step = 0, split = 0, next = 0, x = 0, y = 0, xy = 0; step < values.length; step++) {
    if (!present[step]) continue;
    const start = starts[step]!;
    const stop = stops[step]!;
    const isPast = start >= split;
    if (isPast) split = next = stop;
    const originX = xs[split - 1]!;
    const originY = ys[split - 1]!;
    if (isPast) {
      x = y = xy = 0;
      for (let i = stop - 1; i >= start; i--) {
        sumsX[i] = x += xs[i]! - originX;
        sumsY[i] = y += ys[i]! - originY;
        sumsXY[i] = xy += (xs[i]! - originX) * (ys[i]! - originY);
      }
      x = y = xy = 0;
    }
    for (; next < stop; next++) {
      x += xs[next]! - originX;
      y += ys[next]! - originY;
      xy += (xs[next]! - originX) * (ys[next]! - originY);
    }
    const meanX = (sumsX[start]! + x) / (stop - start);
    const covariance = (sumsXY[start]! + xy - meanX * (sumsY[start]! + y)) / (stop - start);
    values[step] = Number.isFinite(meanX) ? covariance : NaN;
    if (means) means[step] = originX + meanX;
  }
}
