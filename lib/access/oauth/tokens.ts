import { createHash } from 'node:crypto';
import { and, eq, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { transaction, type Database } from '@/lib/platform/database/client';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { issuerOf, resourceOf, SCOPE } from './addresses';
import { authenticateClient } from './clients';
import { OAuthError } from './error';
import { endByProtocol, type Grant } from './grants';
import { assertResource, optional, required } from './parameters';
import { oauthGrants, oauthTokens } from './schema';

type Kind = (typeof oauthTokens.$inferSelect)['kind'];

const ACCESS_MS = HOUR;
const REFRESH_MS = 30 * DAY;
const PREFIXES = { code: 'kgc_', access: 'kgo_', refresh: 'kgr_' };

const EXCHANGES = new Map<string, { kind: Kind; parameter: string; noun: string }>([
  ['authorization_code', { kind: 'code', parameter: 'code', noun: 'code' }],
  ['refresh_token', { kind: 'refresh', parameter: 'refresh_token', noun: 'refresh token' }],
]);

export async function issueToken(tx: Database, grantId: string, kind: Kind, expiresAt: number) {
  const token = newToken(PREFIXES[kind]);
  await tx.insert(oauthTokens).values({ hash: hashToken(token), grantId, kind, expiresAt });
  return token;
}

/** Locks the grant, so that two uses of its tokens take turns. */
async function lockGrantOf(tx: Database, token: string, clientId: string) {
  const [found] = await tx
    .select({ grant: oauthGrants, stored: oauthTokens })
    .from(oauthTokens)
    .innerJoin(oauthGrants, eq(oauthGrants.id, oauthTokens.grantId))
    .where(and(eq(oauthTokens.hash, hashToken(token)), eq(oauthGrants.clientId, clientId)))
    .for('update', { of: oauthGrants });
  return found;
}

function assertOwnCode(form: URLSearchParams, grant: Grant): void {
  const challenge = createHash('sha256').update(required(form, 'code_verifier')).digest('base64url');
  if (challenge !== grant.codeChallenge)
    throw new OAuthError('invalid_grant', 'code_verifier does not match code_challenge');
  if ((optional(form, 'redirect_uri') ?? grant.redirectUri) !== grant.redirectUri)
    throw new OAuthError('invalid_grant', 'redirect_uri is not the one that the code was sent to');
}

async function issuePair(tx: Database, grantId: string) {
  const expiresAt = now() + REFRESH_MS;
  await tx.update(oauthGrants).set({ expiresAt }).where(eq(oauthGrants.id, grantId));
  return {
    access_token: await issueToken(tx, grantId, 'access', now() + ACCESS_MS),
    token_type: 'Bearer',
    expires_in: ACCESS_MS / SECOND,
    refresh_token: await issueToken(tx, grantId, 'refresh', expiresAt),
    scope: SCOPE,
  };
}

/** Trades a code or a refresh token, once, for a new pair of tokens. */
export async function exchangeToken(request: Request, form: URLSearchParams) {
  const exchange = EXCHANGES.get(required(form, 'grant_type'));
  if (!exchange)
    throw new OAuthError('unsupported_grant_type', 'grant_type must be authorization_code or refresh_token');
  const { kind, parameter, noun } = exchange;
  const client = await authenticateClient(request, form);
  const issuer = await issuerOf(request);
  assertResource(form, issuer);

  const pair = await transaction(async (tx) => {
    const found = await lockGrantOf(tx, required(form, parameter), client.id);
    if (found?.stored.kind !== kind)
      throw new OAuthError('invalid_grant', `the ${noun} is unknown, or its grant has ended`);
    const { grant, stored } = found;
    // First, so that someone who merely saw a code cannot end the grant with it.
    if (kind === 'code') assertOwnCode(form, grant);
    const { count } = await tx
      .update(oauthTokens)
      .set({ spentAt: now() })
      .where(and(eq(oauthTokens.hash, stored.hash), isNull(oauthTokens.spentAt)));
    if (count === 0) return endByProtocol(tx, grant, `was disconnected, since a ${noun} was used twice`);
    if (stored.expiresAt <= now()) throw new OAuthError('invalid_grant', `the ${noun} has expired`);
    if (grant.resource !== resourceOf(issuer))
      throw new OAuthError('invalid_grant', `the ${noun} was issued for ${grant.resource}`);
    return issuePair(tx, grant.id);
  });
  // Outside the transaction, which must commit the grant's end.
  if (!pair) throw new OAuthError('invalid_grant', `the ${noun} was used before, so its grant has ended`);
  return pair;
}

/** Any of a grant's tokens ends all of it. An unknown one is no error (RFC 7009, 2.2). */
export async function revokeToken(request: Request, form: URLSearchParams): Promise<void> {
  const client = await authenticateClient(request, form);
  await transaction(async (tx) => {
    const found = await lockGrantOf(tx, required(form, 'token'), client.id);
    if (found) await endByProtocol(tx, found.grant, 'disconnected');
  });
}
