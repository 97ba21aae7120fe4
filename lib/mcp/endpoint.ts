import { randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { readJson } from '@/lib/platform/http/body';
import { assertOwnOrigin } from '@/lib/platform/http/origin';
import { isProblem, Problem } from '@/lib/platform/http/problem';
import type { Handler } from '@/lib/platform/http/router';
import { hashToken } from '@/lib/platform/secrets';
import { admit } from './admit';
import type { Visit, Wiring } from './context';
import { serverFor } from './server';

const MAX_BODY_BYTES = 64 * 1024;
const SESSION_HEADER = 'mcp-session-id';

/** The revisions with `initialize`. Their session id only tells apart the selections made with one credential. */
async function serveOlder(visit: Visit, parsedBody: unknown): Promise<Response> {
  const sent = visit.request.headers.get(SESSION_HEADER);
  const server = serverFor({ ...visit, seat: { ...visit.seat, session: sent ? hashToken(sent) : '' } });
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    // The answer is always JSON, so a client need not accept event streams too.
    const headers = new Headers(visit.request.headers);
    headers.set('accept', 'application/json, text/event-stream');
    const request = new Request(visit.request.url, { method: 'POST', headers });
    const response = await transport.handleRequest(request, { parsedBody });
    if (response.ok && isInitializeRequest(parsedBody)) response.headers.set(SESSION_HEADER, randomUUID());
    return response;
  } finally {
    await server.close();
  }
}

async function serve(visit: Visit, parsedBody: unknown): Promise<Response> {
  if (await isLegacyRequest(visit.request, parsedBody)) return serveOlder(visit, parsedBody);
  // The lists never change, and a stream that says so would hold a serverless function open.
  const handler = createMcpHandler(() => serverFor(visit), { legacy: 'reject', maxSubscriptions: 0 });
  return handler.fetch(visit.request, { parsedBody });
}

function malformed(code: ProtocolErrorCode, message: string): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status: 400 });
}

export function createEndpoint(wiring: Wiring): Handler {
  return async (request) => {
    if (request.headers.has('origin')) await assertOwnOrigin(request);
    if (request.method !== 'POST') {
      const response = new Problem(405, 'this route takes POST').toResponse();
      response.headers.set('allow', 'POST');
      return response;
    }
    const agent = await admit(request);
    if (agent instanceof Response) return agent;
    let body: unknown;
    try {
      body = await readJson(request, MAX_BODY_BYTES);
    } catch (error) {
      if (isProblem(error) && error.status === 400)
        return malformed(ProtocolErrorCode.ParseError, error.message);
      throw error;
    }
    if (body === undefined) return malformed(ProtocolErrorCode.ParseError, 'the body is empty');
    if (Array.isArray(body))
      return malformed(ProtocolErrorCode.InvalidRequest, 'send one message in each request, not a batch');
    const { caller, credential } = agent;
    return serve({ ...wiring, request, caller, seat: { credential, session: '' } }, body);
  };
}
