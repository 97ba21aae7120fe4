import { SECOND } from '../duration';
import { Problem } from '../http/problem';
import { processWide } from '../process-wide';
import { EVERYTHING, subscribe, type Notice } from './events';
import { INVALIDATIONS } from './invalidate';
import { REVOCATIONS } from './revocations';

const MOST_STREAMS = 64;
const MOST_KEYS_IN_MESSAGE = 200;
const COALESCE_MS = 500;
const PING_MS = 25 * SECOND;
/** Catches what nobody announces, such as a session that runs out. */
const RECHECK_MS = 60 * SECOND;
const MOST_UNREAD_MESSAGES = 100;
/** Well within the route's `maxDuration`, since Vercel does not tell a function that its reader has left. */
const LONGEST_ON_VERCEL_MS = 120 * SECOND;

const HEADERS = {
  'content-type': 'text/event-stream',
  // Compression and proxies would each hold messages back until a buffer fills.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

export interface Audience {
  callerId: string;
  projectIds: string[];
  /** Whether the credentials that opened the stream would open it now. */
  isStillAdmitted(): Promise<boolean>;
}

const openStreams = processWide('streams', () => new Set<{ close(): void }>());

class InvalidationStream {
  readonly body: ReadableStream<Uint8Array>;
  readonly listening: Promise<unknown>;
  private controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  private readonly subscriptions = [
    subscribe(INVALIDATIONS, (notice) => this.collect(notice)),
    subscribe(REVOCATIONS, (notice) => this.recheckIfNamed(notice)),
  ];
  private readonly recheckTimer = setInterval(() => void this.recheck(), RECHECK_MS);
  private readonly endTimer = process.env.VERCEL
    ? setTimeout(() => this.close(), LONGEST_ON_VERCEL_MS)
    : undefined;
  private pingTimer: NodeJS.Timeout | undefined;
  private flushTimer: NodeJS.Timeout | undefined;
  private flushedAt = -Infinity;
  private readonly keys = new Set<string>();

  constructor(private readonly audience: Audience) {
    openStreams.add(this);
    // A revocation may have come between signing in and listening.
    this.listening = Promise.all(this.subscriptions).then(() => this.recheck());
    this.body = new ReadableStream(
      { start: (controller) => void (this.controller = controller), cancel: () => this.release() },
      { highWaterMark: MOST_UNREAD_MESSAGES },
    );
    // Next.js sends the headers only with the first bytes.
    this.send(': connected');
  }

  private collect({ projectId, keys }: Notice): void {
    if (projectId !== null && !this.audience.projectIds.includes(projectId)) return;
    for (const key of keys) this.keys.add(key);
    const waitMs = Math.max(0, this.flushedAt + COALESCE_MS - performance.now());
    this.flushTimer ??= setTimeout(() => this.flush(), waitMs);
  }

  private flush(): void {
    const isEverything = this.keys.has(EVERYTHING) || this.keys.size > MOST_KEYS_IN_MESSAGE;
    const invalidate = isEverything ? [EVERYTHING] : [...this.keys].sort();
    this.keys.clear();
    this.flushTimer = undefined;
    this.flushedAt = performance.now();
    this.send(`data: ${JSON.stringify({ invalidate })}`);
  }

  private send(message: string): void {
    if (!this.controller) return;
    // A reader that has stopped would otherwise hold a place and ever more memory.
    if (!this.controller.desiredSize) return this.close();
    this.controller.enqueue(Buffer.from(`${message}\n\n`));
    clearTimeout(this.pingTimer);
    this.pingTimer = setTimeout(() => this.send(': ping'), PING_MS);
  }

  private recheckIfNamed({ keys }: Notice): void {
    if (keys.includes(this.audience.callerId) || keys.includes(EVERYTHING)) void this.recheck();
  }

  private async recheck(): Promise<void> {
    // Without the database nothing is sent either, and the next check will tell.
    if (!(await this.audience.isStillAdmitted().catch(() => true))) this.close();
  }

  close(): void {
    this.controller?.close();
    this.release();
  }

  private release(): void {
    this.controller = undefined;
    openStreams.delete(this);
    for (const timer of [this.recheckTimer, this.endTimer, this.pingTimer, this.flushTimer])
      clearTimeout(timer);
    for (const subscription of this.subscriptions) void subscription.then((running) => running.stop());
  }
}

/** Server-sent events that carry every invalidation committed after the answer begins. */
export async function openStream(audience: Audience, signal: AbortSignal): Promise<Response> {
  if (openStreams.size >= MOST_STREAMS) {
    throw new Problem(503, `${MOST_STREAMS} live update streams are open already`, { retryAfterSeconds: 5 });
  }
  const stream = new InvalidationStream(audience);
  await stream.listening;
  if (signal.aborted) stream.close();
  signal.addEventListener('abort', () => stream.close());
  return new Response(stream.body, { headers: HEADERS });
}

/** Ends this process's streams, which would otherwise keep a draining server open. */
export function closeStreams(): void {
  for (const stream of openStreams) stream.close();
}
