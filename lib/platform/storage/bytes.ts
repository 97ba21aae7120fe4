/** Writes the parts that stored formats are made of. Varints are base 128 and hold any safe integer. */
export class ByteWriter {
  private buffer = Buffer.allocUnsafe(1024);
  private length = 0;

  byte(value: number): void {
    if (this.length === this.buffer.length) this.buffer = Buffer.concat([this.buffer], this.length * 2);
    this.buffer[this.length++] = value;
  }

  varint(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte((rest & 127) | 128);
    this.byte(rest);
  }

  signed(value: number): void {
    this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  double(value: number): void {
    for (let i = 0; i < 8; i++) this.byte(0);
    this.buffer.writeDoubleBE(value, this.length - 8);
  }

  /** A copy of what was written. The writer starts over. */
  take(): Buffer {
    const written = Buffer.from(this.buffer.subarray(0, this.length));
    this.length = 0;
    return written;
  }
}

export const damaged = (format: string) => new Error(`a stored ${format} is damaged`);

export function parseStored(json: string, format: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw damaged(format);
  }
}

export class ByteReader {
  private at = 0;

  constructor(readonly buffer: Buffer) {}

  get ended(): boolean {
    return this.at >= this.buffer.length;
  }

  byte(): number {
    const value = this.buffer[this.at++];
    if (value === undefined) throw new Error('stored data ends too early');
    return value;
  }

  /** Passes over bytes that the caller reads from `buffer` itself, and returns where they start. */
  skip(length: number): number {
    if (this.at + length > this.buffer.length) throw new Error('stored data ends too early');
    this.at += length;
    return this.at - length;
  }

  varint(): number {
    let byte = this.byte();
    let value = byte & 127;
    for (let scale = 128; byte >= 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }

  signed(): number {
    const value = this.varint();
    return value & 1 ? -(value + 1) / 2 : value / 2;
  }

  double(): number {
    return this.buffer.readDoubleBE(this.skip(8));
  }

  version(format: string, newest: number, oldest = newest): void {
    const found = this.byte();
    if (found < oldest || found > newest)
      throw new Error(`a stored ${format} has version ${found}, which this kogut cannot read`);
  }
}
