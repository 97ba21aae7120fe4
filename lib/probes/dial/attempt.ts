import type { Socket } from 'node:net';
import { performance } from 'node:perf_hooks';
import { formatDuration } from '@/lib/platform/duration';
import type { Expiry, Phase } from '../kind';
import { DialError, toDialError } from './dial-error';

const WAITING_FOR: Record<Phase, string> = {
  dns: 'looking up',
  connect: 'connecting to',
  tls: 'in the TLS handshake with',
  wait: 'waiting for an answer from',
  transfer: 'reading the answer from',
};

/** One try: its deadline, its stopwatch, and the sockets that must not outlive it. */
export class Attempt {
  phase: Phase = 'dns';
  /** Who is being talked to, for messages. */
  peer = '';
  /** The first address that was dialed. */
  address: string | undefined = undefined;
  /** The most urgent certificate so far, which a failure does not erase. */
  expiry: Expiry | undefined = undefined;
  readonly timings: Partial<Record<Phase, number>> = {};
  elapsedMs = 0;
  isOver = false;
  private started = 0;
  private phaseStarted = 0;
  private readonly sockets: Socket[] = [];

  /** Runs the try. It rejects with a `DialError`, at the deadline at the latest. */
  run<Result>(timeoutMs: number, task: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const fail = (error: unknown) => {
        this.end(deadline);
        reject(toDialError(error, this.peer));
      };
      const deadline = setTimeout(() => {
        const after = formatDuration(timeoutMs);
        fail(new DialError(`Timed out after ${after} ${WAITING_FOR[this.phase]} ${this.peer}`));
      }, timeoutMs);
      task().then((result) => {
        this.end(deadline);
        resolve(result);
      }, fail);
    });
  }

  enter(phase: Phase): void {
    if (this.isOver) return;
    this.lap();
    this.phase = phase;
  }

  /** Closes the socket when the try ends. */
  own<Kind extends Socket>(socket: Kind): Kind {
    if (this.isOver) socket.destroy();
    this.sockets.push(socket);
    return socket;
  }

  /** Hands over its sockets, oldest first, to outlive the try. */
  release(): Socket[] {
    return this.sockets.splice(0);
  }

  private lap(): void {
    const at = performance.now();
    if (this.started === 0) this.started = at;
    else this.timings[this.phase] = rounded((this.timings[this.phase] ?? 0) + at - this.phaseStarted);
    this.phaseStarted = at;
  }

  private end(deadline: NodeJS.Timeout): void {
    if (this.isOver) return;
    this.lap();
    this.elapsedMs = rounded(this.phaseStarted - this.started);
    this.isOver = true;
    clearTimeout(deadline);
    // Newest first: Node 20 segfaults when a TLS socket is destroyed, during a read, after the one beneath it.
    for (const socket of this.sockets.reverse()) socket.destroy();
  }
}

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100;
}
