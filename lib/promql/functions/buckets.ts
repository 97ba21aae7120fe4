import { isQuantile, outsideQuantile } from './order';

/** Counts this close, relative to their sum, differ only by rounding. */
const TOLERANCE = 1e-12;

/** A classic histogram at one step: cumulative counts, by rising upper bound. */
export class Buckets {
  size = 0;
  /** Whether a count has ever had to be raised to the one before it. */
  wasRepaired = false;
  private readonly bounds: Float64Array;
  private readonly counts: Float64Array;

  constructor(capacity: number) {
    this.bounds = new Float64Array(capacity);
    this.counts = new Float64Array(capacity);
  }

  /** Bounds that are written differently, as `1` and `1.0`, are one bucket. */
  add(bound: number, count: number) {
    if (this.size > 0 && this.bounds[this.size - 1] === bound) this.counts[this.size - 1]! += count;
    else {
      this.bounds[this.size] = bound;
      this.counts[this.size++] = count;
    }
  }

  private makeMonotonic() {
    const { counts } = this;
    for (let i = 1; i < this.size; i++) {
      const before = counts[i - 1]!;
      const count = counts[i]!;
      const isNoise = Math.abs(count - before) < TOLERANCE * (Math.abs(count) + Math.abs(before));
      if (!isNoise && count < before) this.wasRepaired = true;
      if (isNoise || count < before) counts[i] = before;
    }
  }

  quantile(quantile: number): number {
    if (!isQuantile(quantile)) return outsideQuantile(quantile);
    const { bounds, counts } = this;
    const last = this.size - 1;
    if (bounds[last] !== Infinity) return NaN;
    this.makeMonotonic();
    if (last === 0 || counts[last] === 0) return NaN;
    const rank = quantile * counts[last]!;
    let at = 0;
    for (let high = last; at < high;) {
      const middle = (at + high) >>> 1;
      if (counts[middle]! >= rank) high = middle;
      else at = middle + 1;
    }
    if (at === last) return bounds[last - 1]!;
    if (at === 0 && bounds[0]! <= 0) return bounds[0]!;
    const lower = at > 0 ? bounds[at - 1]! : 0;
    const below = at > 0 ? counts[at - 1]! : 0;
    return lower + (bounds[at]! - lower) * ((rank - below) / (counts[at]! - below));
  }

  /** How many observations are estimated to be at or below a value. */
  private rankOf(value: number): number {
    const { bounds, counts } = this;
    let lower = bounds[0]! > 0 ? 0 : -Infinity;
    let below = 0;
    for (let i = 0; i < this.size; i++) {
      if (value <= lower) return below;
      if (value < bounds[i]!) {
        if (lower === -Infinity) return counts[i]!;
        return below + ((counts[i]! - below) * (value - lower)) / (bounds[i]! - lower);
      }
      lower = bounds[i]!;
      below = counts[i]!;
    }
    return below;
  }

  fraction(lower: number, upper: number): number {
    const total = this.counts[this.size - 1]!;
    if (this.bounds[this.size - 1] !== Infinity || total === 0 || Number.isNaN(lower) || Number.isNaN(upper))
      return NaN;
    if (lower >= upper) return 0;
    return (Math.min(this.rankOf(upper), total) - Math.min(this.rankOf(lower), total)) / total;
  }
}
