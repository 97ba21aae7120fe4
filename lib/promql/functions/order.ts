import type { Expression } from '../parse/expression';
import type { Scope } from '../evaluate/scope';
import { formatNumber } from './number-text';

/** Moves the value of that rank among the first `count` to its place, with none larger before it. No NaN. */
export function placeRank(values: Float64Array, count: number, rank: number) {
  for (let low = 0, high = count - 1; low < high;) {
    // A random pivot, so that no order of values is slow.
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))]!;
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const moved = values[left]!;
      values[left++] = values[right]!;
      values[right--] = moved;
    }
    if (rank <= right) high = right;
    else if (rank >= left) low = left;
    else return;
  }
}

/** The result for a quantile that is not from 0 to 1. */
export const outsideQuantile = (quantile: number) =>
  quantile < 0 ? -Infinity : quantile > 1 ? Infinity : NaN;

export const isQuantile = (quantile: number) => quantile >= 0 && quantile <= 1;

/** Values to rank. NaNs are only counted, and rank lowest. */
export class Ranking {
  count = 0;
  private nans = 0;
  private isSorted = false;

  constructor(readonly values: Float64Array) {}

  get size() {
    return this.count + this.nans;
  }

  clear() {
    this.count = this.nans = 0;
    this.isSorted = false;
  }

  add(value: number) {
    if (value !== value) this.nans++;
    else this.values[this.count++] = value;
  }

  /** Makes `insert` and `remove` possible, and `quantile` immediate. */
  sort() {
    if (!this.isSorted) this.values.subarray(0, this.count).sort();
    this.isSorted = true;
  }

  insert(value: number) {
    if (value !== value) return void this.nans++;
    const at = this.search(value);
    this.values.copyWithin(at + 1, at, this.count++);
    this.values[at] = value;
  }

  remove(value: number) {
    if (value !== value) return void this.nans--;
    const at = this.search(value);
    this.values.copyWithin(at, at + 1, this.count--);
  }

  private search(value: number): number {
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.values[middle]! < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  quantile(quantile: number): number {
    if (!isQuantile(quantile)) return outsideQuantile(quantile);
    const { values, count } = this;
    const rank = quantile * (this.size - 1);
    const weight = rank - Math.floor(rank);
    const lower = Math.floor(rank) - this.nans;
    if (lower < 0) return NaN;
    if (!this.isSorted) placeRank(values, count, lower);
    let upper = values[Math.min(lower + 1, count - 1)]!;
    if (!this.isSorted) for (let i = lower + 2; i < count; i++) if (values[i]! < upper) upper = values[i]!;
    return values[lower]! * (1 - weight) + upper * weight;
  }
}

/** Evaluates the parameter of a quantile, and warns if it is none. */
export async function evaluateQuantiles(parameter: Expression, scope: Scope): Promise<Float64Array> {
  const quantiles = await scope.scalar(parameter);
  const wrong = quantiles.find((quantile) => !isQuantile(quantile));
  if (wrong !== undefined)
    scope.notes.warn(parameter, `quantile value should be between 0 and 1, got ${formatNumber(wrong)}`);
  return quantiles;
}
