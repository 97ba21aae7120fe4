import type { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';

/** Differences between such integers, doubled for their sign, are still exact. */
export const LARGEST_PACKED = 2 ** 50;

const BLOCK = 128;
const DELTAS = 0x80;
/** With the 7 bits that may be waiting, this many fit a 32-bit shift. */
const LIMB_BITS = 24;
const LIMB = 2 ** LIMB_BITS;

function widthOf(range: number): number {
  return range < 2 ** 32 ? 32 - Math.clz32(range) : 64 - Math.clz32(range / 2 ** 32);
}

/** Packs each block in as many bits as its range needs: as it is, or as deltas where those are narrower. */
export function packIntegers(writer: ByteWriter, integers: Float64Array): void {
  writer.signed(integers[0] ?? 0);
  for (let start = 1; start < integers.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, integers.length);
    let [least, most, leastDelta, mostDelta] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let i = start; i < end; i++) {
      const value = integers[i]!;
      least = Math.min(least, value);
      most = Math.max(most, value);
      leastDelta = Math.min(leastDelta, value - integers[i - 1]!);
      mostDelta = Math.max(mostDelta, value - integers[i - 1]!);
    }
    const asDeltas = mostDelta - leastDelta <= most - least;
    const base = asDeltas ? leastDelta : least;
    const width = widthOf((asDeltas ? mostDelta : most) - base);
    writer.byte(asDeltas ? width | DELTAS : width);
    writer.signed(base);
    let bits = 0;
    let held = 0;
    for (let i = start; i < end; i++) {
      let rest = integers[i]! - (asDeltas ? integers[i - 1]! : 0) - base;
      for (let left = width; left > 0; left -= LIMB_BITS, rest = Math.floor(rest / LIMB)) {
        bits |= (rest & (LIMB - 1)) << held;
        for (held += Math.min(left, LIMB_BITS); held >= 8; held -= 8, bits >>>= 8) writer.byte(bits & 255);
      }
    }
    if (held > 0) writer.byte(bits);
  }
}

/** Reads each offset with one load, which may reach four bytes past the block. */
function unpackNarrow(
  view: DataView,
  at: number,
  width: number,
  base: number,
  deltas: number,
  integers: Float64Array,
  start: number,
  end: number,
): void {
  const mask = (1 << width) - 1;
  let previous = integers[start - 1]!;
  for (let i = start, bit = 0; i < end; i++, bit += width) {
    const value = base + ((view.getInt32(at + (bit >> 3), true) >> (bit & 7)) & mask);
    integers[i] = previous = deltas ? previous + value : value;
  }
}

function unpackAny(
  bytes: Buffer,
  at: number,
  width: number,
  base: number,
  deltas: number,
  integers: Float64Array,
  start: number,
  end: number,
): void {
  let bits = 0;
  let held = 0;
  for (let i = start, next = at; i < end; i++) {
    let value = base;
    for (let left = width, scale = 1; left > 0; left -= LIMB_BITS, scale *= LIMB) {
      const wanted = Math.min(left, LIMB_BITS);
      for (; held < wanted; held += 8) bits |= bytes[next++]! << held;
      value += (bits & ((1 << wanted) - 1)) * scale;
      bits >>>= wanted;
      held -= wanted;
    }
    integers[i] = deltas ? integers[i - 1]! + value : value;
  }
}

export function unpackIntegers(reader: ByteReader, integers: Float64Array): void {
  const bytes = reader.buffer;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  integers[0] = reader.signed();
  for (let start = 1; start < integers.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, integers.length);
    const header = reader.byte();
    const width = header & ~DELTAS;
    const base = reader.signed();
    const length = ((end - start) * width + 7) >> 3;
    const at = reader.skip(length);
    if (width <= LIMB_BITS && at + length + 4 <= bytes.length)
      unpackNarrow(view, at, width, base, header & DELTAS, integers, start, end);
    else unpackAny(bytes, at, width, base, header & DELTAS, integers, start, end);
  }
}
