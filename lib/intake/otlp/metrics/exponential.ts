import type { Point } from './read-point';

/** Where the values of a unit usually begin, as a power of two. */
const USUAL_FROM = new Map(Object.entries({ s: -11, ms: -1, us: 9, ns: 19, By: 6 }));
const USUAL_FROM_OTHERWISE = -4;
const USUAL_OCTAVES = 18;

const steps = (from: number, step: number, count: number) =>
  Array.from({ length: count }, (_, i) => from + i * step);

/**
 * The bounds that every exponential histogram of a unit is counted into, as powers of two. They cannot follow
 * the data: a sum by `le` is right only if all series have all bounds at all times.
 */
export function powersFor(unit: string): number[] {
  const from = USUAL_FROM.get(unit) ?? USUAL_FROM_OTHERWISE;
  return [
    ...steps(from - 8, 2, 4),
    ...steps(from, 0.5, 2 * USUAL_OCTAVES + 1),
    ...steps(from + USUAL_OCTAVES + 2, 2, 7),
  ];
}

/** The same on every machine, which `2 ** 0.5` need not be. */
export const boundAt = (power: number) => 2 ** Math.floor(power) * (power % 1 ? Math.SQRT2 : 1);

/** Whether a bound is the edge of a bucket at this scale. From scale 1 on, all are. */
export const isEdge = (power: number, scale: number) => Number.isInteger(power * 2 ** scale);

/** How many values lie in the buckets that end at or below each power. */
export function countsUpTo({ counts, offset, scale, zeroOrLess }: Point, powers: number[]): number[] {
  const perOctave = 2 ** scale;
  let total = zeroOrLess;
  let next = 0;
  return powers.map((power) => {
    const end = Math.min(Math.floor(power * perOctave) - offset, counts.length);
    while (next < end) total += counts[next++]!;
    return total;
  });
}
