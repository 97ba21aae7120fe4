import { setImmediate } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { lanes, type Lane } from './lanes';
import { QueryError } from './result';
import type { Budget } from './source';

const MOST_SAMPLES = 50_000_000;
const LONGEST_MS = 30 * SECOND;
const SLICE_MS = 2;
const HEAVY_SAMPLES = 2_000_000;
const HEAVY_MS = 500;

export interface QueryOptions {
  signal?: AbortSignal;
  /** Can only shorten the limit. Time in the queue counts. */
  timeoutMs?: number;
  /** Hears why a part of the data is missing, and lets the read go on. Without it the read fails. */
  onMiss?: (message: string) => void;
}

/** `signal` ends the query's database statements with it. */
export interface ReadBudget extends Budget {
  signal: AbortSignal;
  /** Reports that a part of the data could not be read. It throws where only a whole answer will do. */
  miss: (message: string) => void;
}

/** One run of a query, which holds a place in a lane until it ends. */
class Attempt implements ReadBudget {
  readonly signal: AbortSignal;
  /** It turned out heavy while that lane was full. */
  gaveWay = false;
  private readonly ending = new AbortController();
  private readonly startedAt = performance.now();
  private sliceStart = this.startedAt;
  private held = 0;

  constructor(
    private lane: Lane,
    stopped: AbortSignal,
    readonly miss: ReadBudget['miss'],
  ) {
    this.signal = this.ending.signal;
    stopped.addEventListener('abort', () => this.ending.abort(stopped.reason));
    if (stopped.aborted) this.ending.abort(stopped.reason);
  }

  hold = (samples: number): void => {
    this.held += samples;
    if (this.held > MOST_SAMPLES) {
      const limit = MOST_SAMPLES.toLocaleString('en');
      throw new QueryError(
        'execution',
        `query processing would load too many samples into memory (over ${limit}); select fewer series or a shorter range`,
      );
    }
    if (this.held > HEAVY_SAMPLES) this.turnHeavy();
  };

  pause = (): Promise<void> | undefined => {
    const time = performance.now();
    if (time - this.sliceStart < SLICE_MS) return undefined;
    if (time - this.startedAt > HEAVY_MS) this.turnHeavy();
    return setImmediate().then(() => {
      this.signal.throwIfAborted();
      this.sliceStart = performance.now();
    });
  };

  end(): void {
    this.ending.abort();
    this.lane.leave();
  }

  private turnHeavy(): void {
    this.signal.throwIfAborted();
    if (this.lane === lanes.heavy) return;
    this.gaveWay = !lanes.heavy.tryEnter();
    if (this.gaveWay) throw new Error('the lane for heavy queries is full');
    this.lane.leave();
    this.lane = lanes.heavy;
  }
}

type Work<T> = (budget: ReadBudget) => Promise<T>;

function failOnMiss(message: string): never {
  throw new QueryError('execution', message);
}

async function runIn<T>(
  lane: Lane,
  stopped: AbortSignal,
  miss: ReadBudget['miss'],
  work: Work<T>,
): Promise<T> {
  await lane.enter(stopped);
  const attempt = new Attempt(lane, stopped, miss);
  try {
    return await work(attempt);
  } catch (error) {
    stopped.throwIfAborted();
    if (!attempt.gaveWay) throw error;
  } finally {
    attempt.end();
  }
  // Starting again costs little, and meanwhile it holds neither memory nor a connection.
  return runIn(lanes.heavy, stopped, miss, work);
}

/** Runs a read within the limits of a query. `work` may be started twice. */
export async function withBudget<T>(options: QueryOptions, work: Work<T>): Promise<T> {
  const { signal, timeoutMs = LONGEST_MS, onMiss = failOnMiss } = options;
  const limitMs = Math.max(0, Math.min(timeoutMs, LONGEST_MS));
  const stop = new AbortController();
  const cancel = () => stop.abort(new QueryError('canceled', 'query was canceled'));
  const timeOut = () => stop.abort(new QueryError('timeout', `query timed out after ${limitMs / SECOND}s`));
  const timer = setTimeout(timeOut, limitMs);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    return await runIn(lanes.quick, stop.signal, onMiss, work);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}
