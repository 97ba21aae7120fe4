import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { BLOCK_BYTES, END, frame, SIGNATURE } from './format';
import type { Manifest, Table } from './manifest';

type RowsOf = (table: Table) => AsyncIterable<Buffer>;

async function* encode(manifest: Manifest, rowsOf: RowsOf): AsyncGenerator<Buffer> {
  yield Buffer.concat([SIGNATURE, frame([Buffer.from(JSON.stringify(manifest))])]);
  for (const table of manifest.tables) {
    let block: Buffer[] = [];
    let size = 0;
    for await (const chunk of rowsOf(table)) {
      block.push(chunk);
      size += chunk.length;
      if (size < BLOCK_BYTES) continue;
      yield frame(block);
      [block, size] = [[], 0];
    }
    yield size > 0 ? Buffer.concat([frame(block), END]) : END;
  }
}

/** The file appears whole or not at all, and only this user may read it. */
export async function writeBackupFile(path: string, manifest: Manifest, rowsOf: RowsOf): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  try {
    await pipeline(
      encode(manifest, rowsOf),
      // Most of the bytes are packed already, so a higher level gains little.
      createGzip({ level: constants.Z_BEST_SPEED, chunkSize: BLOCK_BYTES }),
      createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true }),
    );
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  const folder = await open(dirname(path));
  await folder.sync().finally(() => folder.close());
}
