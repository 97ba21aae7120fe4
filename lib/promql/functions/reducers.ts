import type { Points } from '../evaluate/line';
import type { Reducer } from '../parse/expression';
import { compensate, roundingError, SHRINK } from './arithmetic';

/** What a group has gathered at each step. A reducer that needs no more gets empty `second` and `third`. */
export interface Totals extends Points {
  second: Float64Array;
  third: Float64Array;
  counts: Float64Array;
}

interface Reduction {
  /** The arrays it uses beside `values`. */
  needs: ('second' | 'third' | 'counts')[];
  /** Called before the line's steps are marked as present. */
  add(totals: Totals, line: Points): void;
  finish?(totals: Totals, step: number): number;
}

function addSum({ values: sums, second: errors }: Totals, { values, present }: Points) {
  for (let step = 0; step < sums.length; step++) {
    if (!present[step]) continue;
    const sum = sums[step]! + values[step]!;
    errors[step]! += roundingError(sums[step]!, values[step]!, sum);
    sums[step] = sum;
  }
}

function addMean(totals: Totals, line: Points) {
  addSum(totals, line);
  const { third: shrunk, counts } = totals;
  for (let step = 0; step < counts.length; step++) {
    if (!line.present[step]) continue;
    shrunk[step]! += line.values[step]! * SHRINK;
    counts[step]!++;
  }
}

function finishMean({ values, second, third: shrunk, counts }: Totals, step: number): number {
  const sum = compensate(values[step]!, second[step]!);
  return Number.isFinite(sum) ? sum / counts[step]! : shrunk[step]! / counts[step]! / SHRINK;
}

/** Welford's method. */
function addSpread({ values: squares, second: means, counts }: Totals, { values, present }: Points) {
  for (let step = 0; step < counts.length; step++) {
    if (!present[step]) continue;
    const distance = values[step]! - means[step]!;
    means[step]! += distance / ++counts[step]!;
    squares[step]! += distance * (values[step]! - means[step]!);
  }
}

const variance = ({ values, counts }: Totals, step: number) => values[step]! / counts[step]!;

function addExtreme(totals: Totals, { values, present }: Points, sign: number) {
  for (let step = 0; step < values.length; step++) {
    if (!present[step]) continue;
    const best = totals.values[step]!;
    if (!totals.present[step] || best !== best || sign * values[step]! > sign * best)
      totals.values[step] = values[step]!;
  }
}

function addCount({ values: counts }: Totals, { present }: Points) {
  for (let step = 0; step < counts.length; step++) counts[step]! += present[step]!;
}

export const REDUCTIONS: Record<Reducer, Reduction> = {
  sum: {
    needs: ['second'],
    add: addSum,
    finish: ({ values, second }, step) => compensate(values[step]!, second[step]!),
  },
  avg: { needs: ['second', 'third', 'counts'], add: addMean, finish: finishMean },
  min: { needs: [], add: (totals, line) => addExtreme(totals, line, -1) },
  max: { needs: [], add: (totals, line) => addExtreme(totals, line, 1) },
  count: { needs: [], add: addCount },
  group: { needs: [], add() {}, finish: () => 1 },
  stdvar: { needs: ['second', 'counts'], add: addSpread, finish: variance },
  stddev: {
    needs: ['second', 'counts'],
    add: addSpread,
    finish: (totals, step) => Math.sqrt(variance(totals, step)),
  },
};
