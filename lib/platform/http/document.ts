import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';

/** An answer, ready to send any number of times. */
export interface Document {
  status: number;
  etag: string;
  headers: Record<string, string>;
  plain: Uint8Array<ArrayBuffer>;
  gzipped: Uint8Array<ArrayBuffer>;
}

/** Compression is most of the work, and `previous` spares it while nothing changes. */
export function documentOf(
  body: string | Buffer,
  headers: Record<string, string>,
  { status = 200, previous }: { status?: number; previous?: Document } = {},
): Document {
  const plain = Buffer.from(body);
  // Weak, because it stands for both encodings.
  const etag = `W/"${createHash('sha1').update(plain).digest('base64url')}"`;
  const gzipped = previous?.etag === etag ? previous.gzipped : gzipSync(plain);
  return { status, etag, plain, gzipped, headers: { ...headers, etag, vary: 'accept-encoding' } };
}

const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

export function send(
  { status, etag, headers, plain, gzipped }: Document,
  request: Request,
  mayZip: boolean,
): Response {
  const known = request.headers.get('if-none-match');
  if (status === 200 && known && (known === '*' || known.includes(etag.slice(2))))
    return new Response(null, { status: 304, headers: { ...headers } });
  const zips = mayZip && TAKES_GZIP.test(request.headers.get('accept-encoding') ?? '');
  const body = zips ? gzipped : plain;
  const sent: Record<string, string> = { ...headers, 'content-length': String(body.length) };
  if (zips) sent['content-encoding'] = 'gzip';
  return new Response(request.method === 'HEAD' ? null : body, { status, headers: sent });
}
