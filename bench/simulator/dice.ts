import { hash } from 'node:crypto';
import { randomFrom } from '@/demo/history/random';

export type Dice = ReturnType<typeof diceFrom>;

export function diceFrom(seed: number) {
  // Hashed, or neighbouring seeds would start alike.
  const next = randomFrom(hash('sha256', String(seed), 'buffer').readUInt32LE());
  const between = (low: number, high: number) => low + (high - low) * next();
  const whole = (low: number, high: number) => Math.floor(between(low, high + 1));
  const normal = () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());
  return {
    between,
    whole,
    chance: (share: number) => next() < share,
    /** As often from 1 to 10 as from 10 to 100. */
    scale: (low: number, high: number) => low * (high / low) ** next(),
    /** Log-normal. */
    around: (median: number, sigma: number) => median * Math.exp(sigma * normal()),
    /** The time to the next of events that come at random. */
    wait: (mean: number) => -mean * Math.log(next()),
    pick<T>(items: readonly T[]): T {
      return items[whole(0, items.length - 1)]!;
    },
    weighted(weights: number[]): number {
      let left = next() * weights.reduce((sum, weight) => sum + weight);
      return weights.findIndex((weight) => (left -= weight) <= 0);
    },
    hex(digits: number): string {
      let text = '';
      while (text.length < digits) text += whole(0x10000, 0x1ffff).toString(16).slice(1);
      return text;
    },
  };
}
