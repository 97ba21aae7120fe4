import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { asProblem } from '@/lib/platform/http/router';

const RETRY_MS = SECOND;
/** With nothing to fall back on, a database that is waking up is worth waiting for. */
const FIRST_PATIENCE_MS = 4 * SECOND;

/** The last value that could be read from the database. Requests renew it, one reading at a time. */
export class Kept<T> {
  value: T | undefined;
  private readAt = -Infinity;
  private failedAt = -Infinity;
  private reading: Promise<unknown> | null = null;

  constructor(
    private readonly read: (previous?: T) => Promise<T>,
    private readonly patienceMs: number,
  ) {}

  /** Since the reading began. */
  get ageMs(): number {
    return performance.now() - this.readAt;
  }

  /** Ends when the reading does, or patience with it. It never rejects. */
  renew(): Promise<unknown> | null {
    if (this.reading || performance.now() - this.failedAt < RETRY_MS) return this.reading;
    const patienceMs = this.value === undefined ? FIRST_PATIENCE_MS : this.patienceMs;
    return (this.reading = Promise.race([this.readOnce(), pause(patienceMs, null, { ref: false })]));
  }

  private async readOnce(): Promise<void> {
    const began = performance.now();
    try {
      this.value = await this.read(this.value);
      this.readAt = began;
    } catch (error) {
      // Logs what is not a lost database.
      asProblem(error);
      this.failedAt = performance.now();
    }
    this.reading = null;
  }
}
