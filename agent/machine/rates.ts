/** A counter's growth per second. Null if it is new, fell, or grew faster than `most` a second. */
export type Rate = (key: string, value: number, most?: number) => number | null;

/**
 * Call the result once for each reading, and the `Rate` it gives once for each counter.
 * A counter that a reading leaves out is forgotten, and starts anew if it returns.
 */
export function counterRates(): (at?: number) => Rate {
  let latest = { at: 0, values: new Map<string, number>() };
  return (at = performance.now()) => {
    const before = latest;
    const values = new Map<string, number>();
    latest = { at, values };
    return (key, value, most = Number.MAX_SAFE_INTEGER) => {
      values.set(key, value);
      const earlier = before.values.get(key);
      if (earlier === undefined || at <= before.at) return null;
      const rate = ((value - earlier) * 1000) / (at - before.at);
      return rate >= 0 && rate <= most ? rate : null;
    };
  };
}

export function round(value: number, digits?: number): number;
export function round(value: number | null, digits?: number): number | null;
export function round(value: number | null, digits = 0): number | null {
  return value === null ? null : Math.round(value * 10 ** digits) / 10 ** digits;
}

/** A rate as a percentage of `whole`. The kernel's clock and ours are read moments apart, hence the cap. */
export function percentOf(rate: number | null, whole: number): number | null {
  return rate === null ? null : round(Math.min(100, (rate / whole) * 100), 2);
}
