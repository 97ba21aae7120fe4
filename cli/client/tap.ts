import { execFileSync, spawn } from 'node:child_process';
import { closeSync, constants, fstatSync, mkdtempSync, openSync, rmSync, write } from 'node:fs';
import { Socket, type ConnectOpts, type SocketConstructorOpts } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { errorCode } from '@/lib/platform/errors';
import type { Tail } from './tail';

const PIPE_BYTES = 64 * 1024;
/** Once the command has ended, the end of its output is awaited this many times for this long. */
const LAST_READS = { count: 5, waitMs: 40 };

// Not through process.stdout, which would make a pipe non-blocking for all who share it.
async function writeAll(fd: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    try {
      done += (await promisify(write)(fd, bytes, done, bytes.length - done, null)).bytesWritten;
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      await pause(1);
    }
  }
}

/** A pipe from the command to one of this process's outputs, which notes what passes. */
export class Tap {
  /** The end for the command. */
  readonly inlet: number;
  /** Why output was lost, unless it was only that its reader left. */
  failure: string | undefined;
  private readonly source: Socket;
  private readonly closed: Promise<unknown>;
  private writing: Promise<unknown> = Promise.resolve();
  private isHandingOver = false;

  constructor(
    fifo: string,
    private readonly output: number,
    tail: Tail,
  ) {
    const fd = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    this.inlet = openSync(fifo, constants.O_WRONLY);
    const buffer = Buffer.alloc(PIPE_BYTES);
    const callback = (length: number) => {
      tail.add(buffer.subarray(0, length));
      // When the reader has left, the command finds its pipe broken, as it would have without kogut.
      this.writing = writeAll(output, buffer.subarray(0, length)).then(
        () => this.isHandingOver || this.source.resume(),
        (error: unknown) => {
          if (errorCode(error) !== 'EPIPE') this.failure = errorCode(error);
          this.source.destroy();
        },
      );
      return false;
    };
    const options: SocketConstructorOpts & ConnectOpts = {
      fd,
      writable: false,
      onread: { buffer, callback },
    };
    this.source = new Socket(options).on('error', () => {});
    this.closed = new Promise((resolve) => this.source.once('close', resolve));
  }

  /** Passes on what the ended command wrote, however slowly that is read. */
  async drain(): Promise<void> {
    for (let read = 0; read < LAST_READS.count && !this.source.destroyed; read++) {
      await this.writing;
      await Promise.race([this.closed, pause(LAST_READS.waitMs)]);
    }
    this.isHandingOver = true;
    this.source.pause();
    await this.writing;
    if (this.source.destroyed) return;
    // Something that the command left running still has the pipe, and would die of writing to a closed one.
    spawn('cat', { stdio: [this.source, this.output, 'ignore'], detached: true }).on('error', () => {});
  }
}

/** The taps for standard output and error: one for both when they go to one place, which keeps their order. */
export function openTaps(tail: Tail): [Tap, Tap] {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  const folder = mkdtempSync(join(tmpdir(), 'kogut-run-'));
  try {
    // Node's own pipes are sockets, on which a script's `> /dev/stderr` fails.
    execFileSync('mkfifo', ['1', '2'], { cwd: folder, stdio: 'ignore' });
    const first = new Tap(join(folder, '1'), 1, tail);
    return [first, out.dev === err.dev && out.ino === err.ino ? first : new Tap(join(folder, '2'), 2, tail)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Lets go of the command's ends, so that the pipes close when it does. */
export function closeInlets(taps: Tap[]): void {
  for (const { inlet } of new Set(taps)) closeSync(inlet);
}
