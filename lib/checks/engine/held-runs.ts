import { errorCode } from '@/lib/platform/errors';
import { log } from '@/lib/platform/log';
import { recordRuns, type Run } from '../runs/record';

const MOST_HELD = 200_000;
const SLICE = 5000;
/** The SQLSTATE classes that blame the rows. Any other failure may pass, so the runs are kept. */
const BAD_DATA = /^2[23]\w{3}$/;

/** Runs on their way to the database. While it is away they wait here, and the oldest give way. */
export class HeldRuns {
  private runs: Run[] = [];

  /** More than one write will take. */
  get isBehind(): boolean {
    return this.runs.length > SLICE;
  }

  add(run: Run): void {
    if (this.runs.length >= MOST_HELD) {
      const { length } = this.runs.splice(0, SLICE);
      log.warn({ runs: length }, 'the oldest check runs were dropped, since they could not be stored');
    }
    this.runs.push(run);
  }

  discardAfter(time: number): void {
    this.runs = this.runs.filter(({ ts }) => ts <= time);
  }

  async storeSome(): Promise<void> {
    const slice = this.runs.splice(0, SLICE);
    if (slice.length === 0) return;
    try {
      await recordRuns(slice);
    } catch (err) {
      if (BAD_DATA.test(errorCode(err) ?? ''))
        return log.error({ err, runs: slice.length }, 'check runs were refused');
      this.runs = slice.concat(this.runs);
      throw err;
    }
  }
}
