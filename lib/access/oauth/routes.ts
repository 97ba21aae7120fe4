import { readBody, readJson } from '@/lib/platform/http/body';
import { answering, asProblem } from '@/lib/platform/http/router';
import { spendSignInAttempt } from '../sign-in-limit';
import { MOST_METADATA_BYTES } from './client-metadata';
import { registerClient } from './clients';
import { describeResource, describeServer } from './discovery';
import { OAuthError } from './error';
import { exchangeToken, revokeToken } from './tokens';

interface Endpoint {
  method: 'GET' | 'POST';
  status?: number;
  answer: (request: Request) => Promise<object | void>;
}

const MOST_FORM_BYTES = 16 * 1024;
const OAUTH_URL = /^\w+:\/\/[^/]*(\/(?:oauth\/|\.well-known\/oauth-)[^?]*?)\/?(?:\?|$)/;

// No cookie counts on these paths, so any page may call them.
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, *',
  'access-control-max-age': '86400',
};

async function readForm(request: Request): Promise<URLSearchParams> {
  if (request.headers.get('content-type')?.includes('json'))
    throw new OAuthError('invalid_request', 'the body must be application/x-www-form-urlencoded');
  return new URLSearchParams((await readBody(request, MOST_FORM_BYTES)).toString());
}

async function register(request: Request) {
  await spendSignInAttempt(request, 'oauth');
  return registerClient(await readJson(request, MOST_METADATA_BYTES));
}

const ENDPOINTS: Partial<Record<string, Endpoint>> = {
  '/.well-known/oauth-protected-resource': { method: 'GET', answer: describeResource },
  '/.well-known/oauth-protected-resource/mcp': { method: 'GET', answer: describeResource },
  '/.well-known/oauth-authorization-server': { method: 'GET', answer: describeServer },
  '/oauth/register': { method: 'POST', status: 201, answer: register },
  '/oauth/token': {
    method: 'POST',
    answer: async (request) => exchangeToken(request, await readForm(request)),
  },
  '/oauth/revoke': {
    method: 'POST',
    answer: async (request) => revokeToken(request, await readForm(request)),
  },
};

const respond = (status: number, body: object, headers: Record<string, string> = {}) =>
  Response.json(body, { status, headers: { ...CORS, ...headers } });

function refusalOf(error: unknown, request: Request): Response {
  if (error instanceof OAuthError) {
    if (error.code !== 'invalid_client') return respond(400, error.fields);
    // Unasked for, a challenge would make a browser prompt for a password.
    const usedBasic = request.headers.has('authorization');
    return respond(401, error.fields, usedBasic ? { 'www-authenticate': 'Basic realm="kogut"' } : {});
  }
  const { status, message, extras } = asProblem(error);
  if (status === 429 || status === 503) {
    const wait = { 'retry-after': String(extras.retryAfterSeconds ?? 1) };
    return respond(status, { error: 'temporarily_unavailable', error_description: message }, wait);
  }
  const code = status < 500 ? 'invalid_request' : 'server_error';
  return respond(status, { error: code, error_description: message });
}

const endpointOf = ({ url }: Request) => ENDPOINTS[OAUTH_URL.exec(url)?.[1] ?? ''];

const handle = answering(async (request) => {
  const { method, status = 200, answer } = endpointOf(request)!;
  if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers: CORS });
  if ((request.method === 'HEAD' ? 'GET' : request.method) !== method) {
    const { fields } = new OAuthError('invalid_request', `this route takes ${method}`);
    return respond(405, fields, { allow: method });
  }
  try {
    return respond(status, (await answer(request)) ?? {});
  } catch (error) {
    return refusalOf(error, request);
  }
});

/** The parts of OAuth that no person sees. Null for any other request. */
export function answerOAuth(request: Request): Promise<Response> | null {
  return endpointOf(request) ? handle(request) : null;
}
