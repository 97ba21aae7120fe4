import { isUtf8 } from 'node:buffer';
import { Problem } from './problem';

/** `hold` hears of bytes before they are kept, and may refuse them by throwing. */
export async function readBody(
  request: Request,
  maxBytes: number,
  hold?: (bytes: number) => void,
): Promise<Buffer> {
  const tooLarge = () => new Problem(413, `the body must be at most ${maxBytes / 1024} KiB`);
  const declared = request.headers.get('content-length');
  if (declared !== null) {
    if (Number(declared) > maxBytes) throw tooLarge();
    hold?.(Number(declared));
    return Buffer.from(await request.arrayBuffer());
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    hold?.(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const bytes = await readBody(request, maxBytes);
  if (!isUtf8(bytes)) throw new Problem(400, 'the body is not valid UTF-8');
  const json = new TextDecoder().decode(bytes);
  if (json.trim() === '') return undefined;
  try {
    return JSON.parse(json);
  } catch (error) {
    // The parser's own message quotes the body, which may hold a password.
    const position = /position \d+/.exec(String(error));
    throw new Problem(400, `the body is not valid JSON${position ? ` at ${position[0]}` : ''}`);
  }
}
