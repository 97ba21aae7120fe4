import { isDatabaseUnavailable } from '../database/client';
import { log } from '../log';
import type { Contract } from '../operations/contract';
import type { Operation } from '../operations/operation';
import { invoke, type Gate } from '../operations/wrapper';
import { saveCounters } from '../status/counters';
import { countRejected } from '../storage/ingest-counts';
import { readJson } from './body';
import { isProblem, Problem } from './problem';
import { DATA_HEADERS } from './security-headers';

const DEFAULT_MAX_BODY_BYTES = 256 * 1024;

export type Handler = (request: Request) => Promise<Response>;

interface Route {
  operation: Operation;
  pattern: RegExp;
}

function routeOf(operation: Operation): Route {
  const source = operation.contract.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return { operation, pattern: new RegExp(`^${source}/?$`) };
}

function decodeParams(encoded: Record<string, string> = {}): Record<string, string> {
  try {
    return Object.fromEntries(
      Object.entries(encoded).map(([name, value]) => [name, decodeURIComponent(value)]),
    );
  } catch {
    throw new Problem(400, 'the path is not valid percent-encoded UTF-8');
  }
}

function responseOf(contract: Contract, result: unknown, headers: Headers): Response {
  if (contract.produces) return result as Response;
  if (!contract.output) return new Response(null, { status: 204, headers });
  headers.set('content-type', 'application/json');
  return new Response(JSON.stringify(result), { status: contract.created ? 201 : 200, headers });
}

/** What to tell a caller about any failure. Only unexpected ones are logged. */
export function asProblem(error: unknown): Problem {
  if (isProblem(error)) return error;
  if (isDatabaseUnavailable(error))
    return new Problem(503, 'the database is unreachable', { retryAfterSeconds: 5 });
  log.error({ err: error }, 'a request failed');
  return new Problem(500, "something went wrong; kogut's log has the cause");
}

async function withIngestCounts(call: Promise<unknown>): Promise<unknown> {
  // A serverless process may be frozen once it has answered. What fails to be saved goes with the next.
  const save = () => saveCounters().catch(() => {});
  try {
    const result = await call;
    await save();
    return result;
  } catch (error) {
    if (isProblem(error) && [400, 413, 422].includes(error.status)) {
      countRejected('invalid');
      await save();
    }
    throw error;
  }
}

async function dispatch(routes: Route[], gate: Gate, request: Request): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  const matching = routes.filter(({ pattern }) => pattern.test(pathname));
  if (matching.length === 0) throw new Problem(404, 'no such route');

  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const route = matching.find(({ operation }) => operation.contract.method === method);
  if (!route) {
    const allowed = matching.map(({ operation }) => operation.contract.method).join(', ');
    const response = new Problem(405, `this route takes ${allowed}`).toResponse();
    response.headers.set('allow', allowed);
    return response;
  }

  const { contract } = route.operation;
  const responseHeaders = new Headers();
  const call = invoke(gate, route.operation, {
    request,
    responseHeaders,
    project: searchParams.get('project') || null,
    readInput: async () => ({
      params: decodeParams(route.pattern.exec(pathname)?.groups),
      query: Object.fromEntries([...searchParams].filter(([, value]) => value !== '')),
      body: contract.body && (await readJson(request, contract.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES)),
    }),
  });
  return responseOf(contract, await (contract.ingests ? withIngestCounts(call) : call), responseHeaders);
}

/** Makes a function's failures into problem+json, and gives each of its answers the headers of data. */
export function answering(handle: Handler): Handler {
  return async (request) => {
    const response = await handle(request).catch((error) => asProblem(error).toResponse());
    for (const [name, value] of Object.entries(DATA_HEADERS)) {
      if (!response.headers.has(name)) response.headers.set(name, value);
    }
    if (request.method !== 'HEAD') return response;
    // Nobody will read the body, and a stream's would hold its place for ever.
    await response.body?.cancel();
    return new Response(null, { status: response.status, headers: response.headers });
  };
}

/** Serves operations as a plain function, which both the front and Next.js's route files call. */
export function createRouter(operations: Operation[], gate: Gate): Handler {
  const routes = operations.map(routeOf);
  return answering((request) => dispatch(routes, gate, request));
}
