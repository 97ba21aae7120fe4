/** Bounds the tries in flight. Some seats are kept for targets that answered quickly last time. */
export class Seats {
  private taken = 0;
  private readonly waiting = { quick: [] as (() => void)[], slow: [] as (() => void)[] };

  constructor(private readonly limits: { quick: number; slow: number }) {}

  async use<T>(pace: 'quick' | 'slow', work: () => Promise<T>): Promise<T> {
    if (this.taken < this.limits[pace]) this.taken++;
    else await new Promise<void>((resolve) => this.waiting[pace].push(resolve));
    try {
      return await work();
    } finally {
      this.passOn();
    }
  }

  private passOn(): void {
    const next = this.waiting.quick.shift() ?? (this.taken <= this.limits.slow && this.waiting.slow.shift());
    if (next) next();
    else this.taken--;
  }
}
