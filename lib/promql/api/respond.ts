import { setImmediate } from 'node:timers/promises';
import { asProblem, type Handler } from '@/lib/platform/http/router';
import { QueryError } from '../result';

const CHUNK_LENGTH = 128 * 1024;
const STATUS_OF = { bad_data: 400, execution: 422, canceled: 499, timeout: 503 };
const ERROR_TYPES: Record<number, string> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not_found',
  503: 'unavailable',
};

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

function refuse(status: number, errorType: string, error: string, headers = new Headers()): Response {
  headers.set('content-type', 'application/json');
  if (errorType === 'unavailable') headers.set('retry-after', '5');
  return new Response(JSON.stringify({ status: 'error', errorType, error }), { status, headers });
}

const errorTypeOf = (status: number) => ERROR_TYPES[status] ?? (status < 500 ? 'bad_data' : 'internal');

export function fail(error: unknown): Response {
  if (error instanceof QueryError) return refuse(STATUS_OF[error.kind], error.kind, error.message);
  const { status, message } = asProblem(error);
  return refuse(status, errorTypeOf(status), message);
}

/** Rewords what the router refuses, since Grafana cannot read problem+json and would hide the cause. */
export function inPrometheusForm(handle: Handler): Handler {
  return async (request) => {
    const response = await handle(request);
    const { status, headers, body } = response;
    if (!body || !headers.get('content-type')?.startsWith('application/problem+json')) return response;
    const { detail } = (await response.json()) as { detail: string };
    return refuse(status, errorTypeOf(status), detail, new Headers(headers));
  };
}
