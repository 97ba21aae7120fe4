import { BODY_LIMIT, outputOf } from './ping';

/** Keeps a body's start. The rest is read and dropped, since a client that is cut off reports an error. */
export async function readOutput(request: Request): Promise<string | undefined> {
  if (request.method === 'GET' || request.method === 'HEAD') return undefined;
  const declared = Number(request.headers.get('content-length') ?? Infinity);
  if (declared === 0) return undefined;
  const kept: Uint8Array[] = [];
  try {
    if (declared <= BODY_LIMIT) return outputOf(new Uint8Array(await request.arrayBuffer()));
    let size = 0;
    for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
      if (size < BODY_LIMIT) kept.push(chunk);
      size += chunk.length;
    }
  } catch {
    // The job gave up on sending its output, but it did report.
  }
  return outputOf(Buffer.concat(kept));
}
