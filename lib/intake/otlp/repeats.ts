import type { Wire } from './wire';

const SLOTS = 4096;

/** Decodes a field once for all of its copies in a request, which it knows by their bytes. */
export class Repeats<Decoded> {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly decoded: Decoded[] = [];
  /** By hash, a place in those lists plus one. A newcomer takes the slot, so no input makes this slow. */
  private readonly slots: Int32Array;
  private readonly words: DataView;

  constructor(
    private readonly wire: Wire,
    private readonly decode: () => Decoded,
  ) {
    const { buffer, byteOffset, length } = wire.buf;
    this.words = new DataView(buffer, byteOffset, length);
    this.slots = new Int32Array(Math.min(SLOTS, (length >> 5) + 1));
  }

  /** Reads the field that the wire stands before. */
  read(): Decoded {
    const { wire, slots } = this;
    const start = wire.postpone();
    const end = wire.pos;
    const slot = this.hash(start, end) % slots.length;
    const known = slots[slot]! - 1;
    if (known >= 0 && this.isCopy(known, start, end)) return this.decoded[known]!;
    wire.pos = start;
    const decoded = this.decode();
    this.starts.push(start);
    this.ends.push(end);
    slots[slot] = this.decoded.push(decoded);
    return decoded;
  }

  private hash(start: number, end: number): number {
    const { words } = this;
    let [hash, at] = [0, start];
    for (; at + 4 <= end; at += 4)
      hash = Math.imul((hash >>> 15) ^ hash ^ words.getInt32(at, true), 0x2c1b3c6d);
    for (; at < end; at++) hash = Math.imul((hash >>> 15) ^ hash ^ words.getUint8(at), 0x2c1b3c6d);
    return hash >>> 8;
  }

  private isCopy(known: number, start: number, end: number): boolean {
    const { words } = this;
    const gap = start - this.starts[known]!;
    if (end - this.ends[known]! !== gap) return false;
    let at = start;
    for (; at + 4 <= end; at += 4)
      if (words.getInt32(at, true) !== words.getInt32(at - gap, true)) return false;
    for (; at < end; at++) if (words.getUint8(at) !== words.getUint8(at - gap)) return false;
    return true;
  }
}
