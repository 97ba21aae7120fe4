export const FORMAT_VERSION = 1;
export const MAGIC = 'kogut backup\n';
export const SIGNATURE = Buffer.concat([Buffer.from(MAGIC), Buffer.of(FORMAT_VERSION)]);
export const LENGTH_BYTES = 4;
export const BLOCK_BYTES = 256 * 1024;

/** Bytes behind their length. */
export function frame(chunks: Buffer[]): Buffer {
  const framed = Buffer.concat([Buffer.alloc(LENGTH_BYTES), ...chunks]);
  framed.writeUInt32BE(framed.length - LENGTH_BYTES);
  return framed;
}

/** Follows the rows of each table. */
export const END = frame([]);
