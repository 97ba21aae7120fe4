import { setImmediate } from 'node:timers/promises';
import { asProblem } from '@/lib/platform/http/router';
import { QueryError } from '../result';

const CHUNK_LENGTH = 128 * 1024;
const STATUS_OF = { bad_data: 400, execution: 422, canceled: 499, timeout: 503 };

export interface Answer {
  /** JSON in pieces, so that a large answer is never in memory whole. */
  data: Iterable<string>;
  warnings?: string[];
  infos?: string[];
}

const jsonHeaders = () => new Headers({ 'content-type': 'application/json' });

function* writeEnvelope({ data, warnings = [], infos = [] }: Answer): Generator<string, void> {
  yield '{"status":"success","data":';
  yield* data;
  if (warnings.length > 0) yield `,"warnings":${JSON.stringify(warnings)}`;
  if (infos.length > 0) yield `,"infos":${JSON.stringify(infos)}`;
  yield '}';
}

/** Shorter than `CHUNK_LENGTH` only at the end. */
function nextChunk(pieces: Iterator<string, void>): string {
  let chunk = '';
  while (chunk.length < CHUNK_LENGTH) {
    const piece = pieces.next();
    if (piece.done) break;
    chunk += piece.value;
  }
  return chunk;
}

export function succeed(answer: Answer): Response {
  const pieces = writeEnvelope(answer);
  const first = nextChunk(pieces);
  if (first.length < CHUNK_LENGTH) return new Response(first, { headers: jsonHeaders() });
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(first)),
    async pull(controller) {
      await setImmediate();
      const chunk = nextChunk(pieces);
      if (chunk) controller.enqueue(Buffer.from(chunk));
      else controller.close();
    },
  });
  return new Response(body, { headers: jsonHeaders() });
}

function refuse(status: number, errorType: string, error: string): Response {
  const headers = jsonHeaders();
  if (errorType === 'unavailable') headers.set('retry-after', '5');
  return new Response(JSON.stringify({ status: 'error', errorType, error }), { status, headers });
}

export function fail(error: unknown): Response {
  if (error instanceof QueryError) return refuse(STATUS_OF[error.kind], error.kind, error.message);
  const { status, message } = asProblem(error);
  if (status === 503) return refuse(status, 'unavailable', message);
  return refuse(status, status < 500 ? 'bad_data' : 'internal', message);
}
