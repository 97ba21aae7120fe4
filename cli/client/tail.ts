/** As much of a body as kogut keeps. */
const KEPT_BYTES = 10_000;

const continuesCharacter = (byte: number) => byte >> 6 === 0b10;

/** The end of a command's output. */
export class Tail {
  private kept = Buffer.alloc(0);

  add(bytes: Uint8Array): void {
    this.kept = Buffer.concat([this.kept, bytes.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  }

  bytes(): Buffer {
    const start = this.kept.subarray(0, 4).findIndex((byte) => !continuesCharacter(byte));
    return this.kept.subarray(Math.max(0, start));
  }
}
