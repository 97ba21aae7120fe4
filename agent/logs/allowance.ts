import { SECOND } from '@/lib/platform/duration';

const BURST_SECONDS = 10;
/** A longer line counts as several. */
const LINE_LENGTH = 500;

/** A workload's rate limit. It goes by the lines' own times, so that a backlog is no flood. */
export class Allowance {
  private left = 0;
  private at = 0;

  constructor(private readonly rate: number) {}

  admits(at: number): boolean {
    const earned = (Math.max(0, at - this.at) / SECOND) * this.rate;
    this.left = Math.min(this.rate * BURST_SECONDS, this.left + earned);
    this.at = at;
    return this.left >= 1;
  }

  spend(line: string): void {
    this.left -= Math.max(1, line.length / LINE_LENGTH);
  }
}
