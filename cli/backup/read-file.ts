import { createReadStream, existsSync, statSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { errorCode } from '@/lib/platform/errors';
import { BLOCK_BYTES, FORMAT_VERSION, LENGTH_BYTES, MAGIC } from './format';
import { manifestSchema, type Manifest, type Table } from './manifest';
import type { Watch } from './progress';

/** Reads a backup from its start to its end, a block at a time. */
class BackupReader {
  private readonly file;
  private readonly size;
  private readonly chunks: AsyncIterator<Buffer, undefined>;
  private rest: Buffer = Buffer.alloc(0);

  constructor(private readonly path: string) {
    this.size = statSync(path).size;
    this.file = createReadStream(path, { highWaterMark: BLOCK_BYTES });
    // A failure reaches the reader through the last stream.
    const unpacked = pipeline(this.file, createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
    this.chunks = unpacked[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  }

  private damaged = () => new Error(`${this.path} is damaged or cut short`);

  private async nextChunk(): Promise<Buffer | undefined> {
    try {
      return (await this.chunks.next()).value;
    } catch (error) {
      throw errorCode(error)?.startsWith('Z_') ? this.damaged() : error;
    }
  }

  private async *pieces(length: number): AsyncGenerator<Buffer> {
    for (let left = length; left > 0;) {
      const chunk = this.rest.length > 0 ? this.rest : await this.nextChunk();
      if (!chunk) throw this.damaged();
      const piece = chunk.subarray(0, left);
      this.rest = chunk.subarray(piece.length);
      left -= piece.length;
      yield piece;
    }
  }

  private async take(length: number): Promise<Buffer> {
    const pieces = [];
    for await (const piece of this.pieces(length)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  private takeLength = async () => (await this.take(LENGTH_BYTES)).readUInt32BE();

  async readManifest(): Promise<Manifest> {
    await this.take(MAGIC.length);
    const version = (await this.take(1)).readUInt8();
    if (version !== FORMAT_VERSION)
      throw new Error(`${this.path} is in backup format ${version}, of a newer kogut; upgrade kogut`);
    const text = (await this.take(await this.takeLength())).toString();
    try {
      return manifestSchema.parse(JSON.parse(text));
    } catch {
      throw this.damaged();
    }
  }

  async *readRows(watch: Watch): AsyncGenerator<Buffer> {
    for (let length = await this.takeLength(); length > 0; length = await this.takeLength()) {
      yield* this.pieces(length);
      watch(this.file.bytesRead / this.size);
    }
  }

  /** Reading up to the end makes gzip compare its checksum. */
  async readEnd(): Promise<void> {
    if (this.rest.length > 0 || (await this.nextChunk())) throw this.damaged();
  }

  close(): void {
    this.file.destroy();
  }
}

/** Goes by the first bytes alone, so a damaged backup is one too. */
export async function isBackupFile(path: string): Promise<boolean> {
  if (!statSync(path).isFile()) return false;
  const start = Buffer.concat((await createReadStream(path, { end: 1023 }).toArray()) as Buffer[]);
  try {
    return gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }).toString('latin1').startsWith(MAGIC);
  } catch {
    return false;
  }
}

/** Hands over each table in turn. `take` must read its rows to their end. */
export async function readBackupFile(
  path: string,
  watch: Watch,
  take: (table: Table, rows: AsyncIterable<Buffer>) => Promise<void>,
): Promise<Manifest> {
  if (!existsSync(path)) throw new Error(`there is no file at ${path}`);
  if (!(await isBackupFile(path))) throw new Error(`${path} is not a backup of kogut`);
  const reader = new BackupReader(path);
  try {
    const manifest = await reader.readManifest();
    for (const table of manifest.tables) await take(table, reader.readRows(watch));
    await reader.readEnd();
    return manifest;
  } finally {
    reader.close();
  }
}

/** Reads the whole file, so that a damaged one is refused before any database is touched. */
export function verifyBackupFile(path: string, watch: Watch): Promise<Manifest> {
  return readBackupFile(path, watch, (_table, rows) => finished(Readable.from(rows).resume()));
}
