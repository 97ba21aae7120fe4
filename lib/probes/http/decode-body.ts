import type { Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Answer } from '../dial/exchange';

export const BODY_CAP = 5 * 1024 * 1024;
export const BODY_CAP_IN_WORDS = '5 MiB';

/** The body as text, or why there is none to judge. */
export type Body = { text: string; isCut: boolean } | { fault: string };

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

async function decompress(stream: Transform, bytes: Buffer, isCut: boolean): Promise<Buffer | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream.end(bytes) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > BODY_CAP) break;
    }
  } catch {
    // A stream that was cut at the cap lacks its end through no fault of the server.
    if (!isCut) return null;
  }
  return Buffer.concat(chunks);
}

function decoderFor(contentType = ''): TextDecoder {
  try {
    return new TextDecoder(/;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1]);
  } catch {
    return new TextDecoder();
  }
}

export async function decodeBody({ head, chunks, isCut }: Answer): Promise<Body> {
  let bytes: Buffer | null = Buffer.concat(chunks);
  const encoding = head.headers['content-encoding']?.toLowerCase() ?? '';
  const createDecompressor = DECOMPRESSORS.get(encoding);
  if (createDecompressor && bytes.length > 0) {
    bytes = await decompress(createDecompressor(), bytes, isCut);
    if (!bytes) return { fault: `The body is marked as ${encoding} but does not decompress` };
  } else if (bytes.length > 0 && /zstd|compress|,/.test(encoding)) {
    return { fault: 'The body is compressed in a way that kogut cannot read; it reads gzip, deflate and br' };
  }
  // As a stream, so that half a character at the cut is left out.
  const text = decoderFor(head.headers['content-type']).decode(bytes.subarray(0, BODY_CAP), { stream: true });
  return { text, isCut: isCut || bytes.length > BODY_CAP };
}
