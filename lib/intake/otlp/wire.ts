import protobuf, { type Long } from 'protobufjs/minimal.js';
import { Problem } from '@/lib/platform/http/problem';

const WORD = 2 ** 32;

/** Reads fields where they lie, so that what is not needed is never built. */
export class Wire extends protobuf.BufferReader {
  declare buf: Buffer;

  /** Steps into a nested message, and gives its end. */
  enter(): number {
    const end = this.size() + this.pos;
    if (end > this.len) throw new RangeError('a message runs past the end');
    return end;
  }

  /** Whether the message that ends at `end` has another field. */
  within(end: number): boolean {
    if (this.pos > end) throw new RangeError('a field runs past the end of its message');
    return this.pos < end;
  }

  pass(tag: number): void {
    this.skipType(tag & 7, 0, tag >>> 3);
  }

  /** Passes over a nested message, and gives the place to return to. Fields may come in any order. */
  postpone(): number {
    const place = this.pos;
    this.pos = this.enter();
    return place;
  }

  /** Visits postponed messages, and comes back. */
  revisit(places: number[], visit: () => void): void {
    const { pos } = this;
    for (this.pos of places) visit();
    this.pos = pos;
  }

  signedFixed(): number {
    return this.fixed32() + this.sfixed32() * WORD;
  }

  unsignedVarint(): number {
    if (this.buf[this.pos]! < 0x80) return this.uint32();
    const { low, high }: Long = this.uint64();
    return (low >>> 0) + (high >>> 0) * WORD;
  }

  milliseconds(): number {
    return this.time(1e6);
  }

  microseconds(): number {
    return this.time(1e3);
  }

  /** Nanoseconds as whole units, divided word by word since they do not fit a double. */
  private time(nanosPerUnit: number): number {
    const low = this.fixed32();
    const high = this.fixed32();
    const rest = (high % nanosPerUnit) * WORD + low;
    return Math.floor(high / nanosPerUnit) * WORD + Math.floor(rest / nanosPerUnit);
  }
}

/** Whatever `read` trips over is the sender's fault. */
export function decoding<Read>(bytes: Buffer, read: (wire: Wire) => Read): Read {
  try {
    return read(new Wire(bytes));
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(400, `the body is not valid OTLP protobuf: ${(error as Error).message}`);
  }
}
