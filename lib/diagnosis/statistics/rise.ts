import { normalTail } from './chance';
import { centredRanks, rankScore } from './ranks';

export interface Rise {
  /** The first index of the raised stretch, and the one after its last. */
  start: number;
  end: number;
  /** Corrected for the stretches that were tried. */
  chance: number;
}

const FEWEST = 3;
const MOST_ENDS = 40;

/**
 * The stretch of values, given in order of time, that ranks highest above the rest. It starts at `earliest`
 * or later, and ends before the last value only when that fits clearly better.
 */
export function findRise(values: readonly number[], earliest = FEWEST): Rise | null {
  const total = values.length;
  const sums = [0];
  let squares = 0;
  for (const rank of centredRanks(values)) {
    sums.push(sums.at(-1)! + rank);
    squares += rank * rank;
  }

  let best: Rise | null = null;
  const tries = 2 * Math.log(total);
  for (let end = total; end > 0; end -= Math.ceil(total / MOST_ENDS)) {
    let top = { start: 0, score: 0 };
    for (let start = Math.max(1, earliest); start <= end - FEWEST; start++) {
      const score = rankScore(sums[end]! - sums[start]!, end - start, total, squares);
      if (score > top.score) top = { start, score };
    }
    const chance = normalTail(Math.min(top.score, 30)) * (end === total ? tries : MOST_ENDS * tries);
    if (top.score > 0 && (!best || chance < best.chance)) best = { start: top.start, end, chance };
  }
  return best && { ...best, chance: Math.min(1, best.chance) };
}
