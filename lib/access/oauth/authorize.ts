import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { Problem } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { issuerOf, resourceOf } from './addresses';
import { domainOf } from './client-document';
import { resolveClient } from './clients';
import type { Consent } from './contracts';
import { OAuthError } from './error';
import { assertResource, optional, required } from './parameters';
import { destinationOf, isListedRedirect, isLoopback } from './redirects';
import { oauthClients, oauthGrants } from './schema';
import { issueToken } from './tokens';

const CODE_MS = 5 * MINUTE;

/** Until both are verified, a refusal can only be shown to the person. */
async function verifyRedirect(query: URLSearchParams, request: Request) {
  try {
    const client = await resolveClient(required(query, 'client_id'), request);
    const [first, second] = client.redirectUris;
    const redirectUri = optional(query, 'redirect_uri') ?? (second ? undefined : first);
    if (!redirectUri || !isListedRedirect(redirectUri, client.redirectUris))
      throw new OAuthError('invalid_redirect_uri', 'redirect_uri is not one that it registered');
    return { client, redirectUri };
  } catch (error) {
    throw error instanceof OAuthError ? new Problem(400, `the agent is refused: ${error.message}`) : error;
  }
}

function faultOf(query: URLSearchParams, issuer: string): OAuthError | null {
  try {
    if (required(query, 'response_type') !== 'code')
      throw new OAuthError('unsupported_response_type', 'response_type must be code');
    if (!/^[\w-]{43}$/.test(required(query, 'code_challenge')))
      throw new OAuthError('invalid_request', 'code_challenge must be a SHA-256 in base64url');
    if (optional(query, 'code_challenge_method') !== 'S256')
      throw new OAuthError('invalid_request', 'code_challenge_method must be S256');
    assertResource(query, issuer);
    return null;
  } catch (error) {
    if (error instanceof OAuthError) return error;
    throw error;
  }
}

async function readAuthorization(search: string, request: Request) {
  const query = new URLSearchParams(search);
  const { client, redirectUri } = await verifyRedirect(query, request);
  const issuer = await issuerOf(request);
  const state = query.get('state');

  function locationWith(fields: Record<string, string>): string {
    const answer = new URLSearchParams({ ...fields, ...(state !== null && { state }), iss: issuer });
    return `${redirectUri}${redirectUri.includes('?') ? '&' : '?'}${answer.toString()}`;
  }
  return { query, client, redirectUri, issuer, fault: faultOf(query, issuer), locationWith };
}

/** What the consent page shows for the query of `/oauth/authorize`. */
export async function describeConsent(search: string, request: Request): Promise<Consent> {
  const { client, redirectUri, fault, locationWith } = await readAuthorization(search, request);
  return {
    name: client.name,
    domain: domainOf(client.id),
    destination: destinationOf(redirectUri),
    local: isLoopback(redirectUri),
    fault: fault?.message ?? null,
    refusalLocation: locationWith(fault?.fields ?? { error: 'access_denied' }),
  };
}

/** Makes the grant, and returns where the browser takes its code. `name` is what the person was shown. */
export async function allow(userId: string, shown: { request: string; name: string }, request: Request) {
  const { query, client, redirectUri, issuer, fault, locationWith } = await readAuthorization(
    shown.request,
    request,
  );
  if (fault) throw new Problem(400, fault.message);
  return transaction(async (tx) => {
    const { count } = await tx
      .update(oauthClients)
      .set({ allowedAt: now() })
      .where(eq(oauthClients.id, client.id));
    if (count === 0 || client.name !== shown.name)
      throw new Problem(409, 'the agent was changed meanwhile; reload the page');
    const [id, expiresAt] = [newId(), now() + CODE_MS];
    await tx.insert(oauthGrants).values({
      id,
      userId,
      clientId: client.id,
      clientName: client.name,
      redirectUri,
      resource: resourceOf(issuer),
      codeChallenge: required(query, 'code_challenge'),
      createdAt: now(),
      expiresAt,
    });
    await invalidate(tx, null, ['settings']);
    return locationWith({ code: await issueToken(tx, id, 'code', expiresAt) });
  });
}
