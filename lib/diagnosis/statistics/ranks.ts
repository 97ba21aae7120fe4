import { normalTail } from './chance';

/** Each value's rank, centred on zero. Equal values share theirs. */
export function centredRanks(values: readonly number[]): Float64Array {
  const order = values.map((_, index) => index).sort((a, b) => values[a]! - values[b]!);
  const ranks = new Float64Array(values.length);
  for (let first = 0, end = 0; first < order.length; first = end) {
    do end++;
    while (end < order.length && values[order[end]!] === values[order[first]!]);
    for (let at = first; at < end; at++) ranks[order[at]!] = (first + end - order.length) / 2;
  }
  return ranks;
}

/** How many standard deviations the `sum` of `count` of the `total` centred ranks lies above chance. */
export function rankScore(sum: number, count: number, total: number, sumOfSquares: number): number {
  const variance = (count * (total - count) * sumOfSquares) / (total * (total - 1));
  return variance > 0 ? (sum - 0.5) / Math.sqrt(variance) : 0;
}

/** The Mann-Whitney test, one-sided: the chance of values this high `during` if nothing had changed. */
export function chanceOfHigherValues(before: readonly number[], during: readonly number[]): number {
  if (before.length === 0 || during.length === 0) return 1;
  const ranks = centredRanks([...before, ...during]);
  const sum = ranks.subarray(before.length).reduce((total, rank) => total + rank, 0);
  const squares = ranks.reduce((total, rank) => total + rank * rank, 0);
  return normalTail(rankScore(sum, during.length, ranks.length, squares));
}
