import { Problem } from '@/lib/platform/http/problem';
import { processWide } from '@/lib/platform/process-wide';

/** A number of places, and a bounded queue for them. */
export class Lane {
  private readonly waiting = new Set<() => void>();

  constructor(
    private free: number,
    private readonly mostWaiting: number,
  ) {}

  tryEnter(): boolean {
    if (this.free === 0) return false;
    this.free--;
    return true;
  }

  async enter(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.tryEnter()) return;
    if (this.waiting.size >= this.mostWaiting) throw new Problem(503, 'too many queries are waiting');
    await new Promise<void>((resolve, reject) => {
      this.waiting.add(resolve);
      signal.addEventListener('abort', () => this.waiting.delete(resolve) && reject(signal.reason as Error));
    });
  }

  leave(): void {
    const [next] = this.waiting;
    if (!next) return void this.free++;
    this.waiting.delete(next);
    next();
  }
}

/** A query uses one connection at a time, so together they leave three of the pool's eight alone. */
export const lanes = processWide('query lanes', () => ({ quick: new Lane(3, 200), heavy: new Lane(2, 16) }));
