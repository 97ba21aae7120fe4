import { LRUCache } from 'lru-cache';

/** A burst and then a steady pace for each key, in this process's memory. */
export class Allowance<Key extends string | number> {
  /** When each key has its whole burst again. */
  private readonly wholeAt: LRUCache<Key, number>;
  private readonly burstMs: number;

  constructor(private readonly limits: { burst: number; everyMs: number; mostKeys: number }) {
    this.wholeAt = new LRUCache({ max: limits.mostKeys });
    this.burstMs = limits.burst * limits.everyMs;
  }

  /** Spends one, or says that none is left. */
  spend(key: Key, at: number): boolean {
    const wholeAt = this.wholeAt.get(key) ?? at;
    // More than a burst can be owed only if the clock was set back.
    const owedMs = wholeAt < at || wholeAt > at + 2 * this.burstMs ? 0 : wholeAt - at;
    if (owedMs + this.limits.everyMs > this.burstMs) return false;
    this.wholeAt.set(key, at + owedMs + this.limits.everyMs);
    return true;
  }
}
