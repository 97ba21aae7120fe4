import { z } from 'zod';
import type { Described } from '@/lib/platform/operations/openapi';

const discovery = (name: string, summary: string, document: string): Described => ({
  name,
  summary,
  method: 'GET',
  path: `/.well-known/${document}`,
  access: 'anyone',
  answers: { 200: 'The document, as JSON' },
});

const form = {
  method: 'POST',
  access: 'anyone',
  consumes: ['application/x-www-form-urlencoded'],
} satisfies Partial<Described>;

const notification = z.object({
  jsonrpc: z.literal('2.0'),
  method: z.string().meta({ placeholder: 'tools/list' }),
  params: z.looseObject({}).optional(),
});

const REFUSALS = { 400: '`error` and `error_description` say why', 401: 'The client or its secret is wrong' };

/** MCP and OAuth follow their own standards and have no contracts, so the OpenAPI document learns of them here. */
export const AGENT_ROUTES: Described[] = [
  {
    name: 'callMcp',
    summary: 'Send one JSON-RPC message of the Model Context Protocol, such as `tools/list`',
    method: 'POST',
    path: '/mcp',
    access: 'mcp',
    body: z.union([notification.extend({ id: z.union([z.number(), z.string()]) }), notification]),
    answers: {
      200: "The JSON-RPC answer. A tool's refusal is a result with `isError`",
      202: 'A notification was taken',
      400: 'The message cannot be read, or its revision is unknown',
      401: 'The token is missing or not valid; WWW-Authenticate leads to OAuth',
      403: 'The token has another scope, or the Origin is another site',
      413: 'The body is over 64 KiB',
    },
  },
  discovery('describeOAuthResource', 'Who issues tokens for /mcp (RFC 9728)', 'oauth-protected-resource'),
  discovery('describeOAuthServer', "The OAuth server's routes (RFC 8414)", 'oauth-authorization-server'),
  {
    name: 'registerOAuthClient',
    summary: 'Register an OAuth client (RFC 7591)',
    method: 'POST',
    path: '/oauth/register',
    access: 'anyone',
    body: z.looseObject({ redirect_uris: z.array(z.string()), client_name: z.string().optional() }),
    answers: {
      201: 'The client, with its `client_id`',
      400: REFUSALS[400],
      429: 'The address is over its limit',
    },
  },
  {
    name: 'authorizeOAuthClient',
    summary: 'The page on which a person allows an agent; open it in a browser',
    method: 'GET',
    path: '/oauth/authorize',
    access: 'session',
    query: z.object({
      response_type: z.literal('code'),
      client_id: z.string(),
      redirect_uri: z.string(),
      code_challenge: z.string(),
      code_challenge_method: z.literal('S256'),
      state: z.string().optional(),
      resource: z.string().optional(),
    }),
    answers: { 200: 'The consent page' },
  },
  {
    ...form,
    name: 'exchangeOAuthToken',
    summary: 'Exchange a code or a refresh token, once, for new tokens',
    path: '/oauth/token',
    answers: { 200: '`access_token`, `refresh_token` and `expires_in`', ...REFUSALS },
  },
  {
    ...form,
    name: 'revokeOAuthToken',
    summary: 'End the grant that `token` belongs to (RFC 7009)',
    path: '/oauth/revoke',
    answers: { 200: 'The grant is ended, or there was none', ...REFUSALS },
  },
];
