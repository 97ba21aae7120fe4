/** How many outcomes of a series' own it takes to count as much as what is usual across the system. */
const PRIOR_WEIGHT = 10;
const LEAST_HITS = 2;
const LEAST_FACTOR = 3;
const MOST_ENDS = 8;

export interface Surge {
  /** The first hit of the stretch, and the index after its last outcome. */
  start: number;
  end: number;
  /** Corrected for the stretches that were tried. */
  chance: number;
}

function logGamma(x: number): number {
  if (x < 4) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x);
}

const logBeta = (a: number, b: number) => logGamma(a) + logGamma(b) - logGamma(a + b);

/** The beta-binomial chance of so many hits or more. Its terms shrink ever faster, so a geometric series bounds them. */
function tail(hits: number, total: number, a: number, b: number): number {
  const misses = total - hits;
  const ways = -Math.log(total + 1) - logBeta(hits + 1, misses + 1);
  const first = Math.exp(ways + logBeta(a + hits, b + misses) - logBeta(a, b));
  const shrink = (misses * (Math.max(a, 1) + hits)) / ((hits + 1) * (b + misses - 1));
  return shrink < 1 ? first / (1 - shrink) : 1;
}

/**
 * The stretch, from `earliest` on, that has far more hits than the outcomes before it. A short baseline
 * borrows from `usualShare`, the share of hits across the system, so that a rarely called service can be judged.
 */
export function findSurge(outcomes: readonly boolean[], earliest: number, usualShare: number): Surge | null {
  const hits = outcomes.flatMap((isHit, index) => (isHit ? index : []));
  const first = hits.findIndex((index) => index >= Math.max(1, earliest));
  if (first < 0) return null;
  const share = Math.min(0.5, usualShare);
  const tries = 1 + Math.log(hits.length - first);
  const stride = Math.ceil((hits.length - first) / MOST_ENDS);
  const ends = [{ end: outcomes.length, upTo: hits.length, tries }];
  for (let upTo = hits.length; upTo > first; upTo -= stride)
    ends.push({ end: hits[upTo - 1]! + 1, upTo, tries: tries * (outcomes.length - hits[first]!) });

  let best: Surge | null = null;
  for (const { end, upTo, tries } of ends) {
    for (let earlier = first; earlier <= upTo - LEAST_HITS; earlier++) {
      const start = hits[earlier]!;
      const a = PRIOR_WEIGHT * share + earlier;
      const b = PRIOR_WEIGHT * (1 - share) + start - earlier;
      if ((upTo - earlier) / (end - start) < Math.min(0.9, (LEAST_FACTOR * a) / (a + b))) continue;
      const chance = tail(upTo - earlier, end - start, a, b) * tries;
      if (chance < (best?.chance ?? 1)) best = { start, end, chance };
    }
  }
  return best;
}
