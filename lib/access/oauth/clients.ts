import { and, desc, eq, inArray, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { HOUR, SECOND } from '@/lib/platform/duration';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { spendSignInAttempt } from '../sign-in-limit';
import { domainOf, fetchClientDocument, takesDocuments, type Reach } from './client-document';
import { readMetadata } from './client-metadata';
import { OAuthError } from './error';
import { optional } from './parameters';
import { oauthClients } from './schema';

export type Client = typeof oauthClients.$inferSelect;

export const AUTH_METHODS = ['none', 'client_secret_post', 'client_secret_basic'];
export const GRANT_TYPES = ['authorization_code', 'refresh_token'];
const MOST_WAITING = 1000;
const DOCUMENT_MS = HOUR;

async function storedClient(id: string): Promise<Client | undefined> {
  const [client] = await db().select().from(oauthClients).where(eq(oauthClients.id, id));
  return client;
}

/** Anyone may register, so only the newest of the clients that nobody has allowed are kept. */
async function saveClient(id: string, fields: Pick<Client, 'name' | 'redirectUris' | 'secretHash'>) {
  const set = { ...fields, seenAt: now() };
  const [client] = await db()
    .insert(oauthClients)
    .values({ id, ...set })
    .onConflictDoUpdate({ target: oauthClients.id, set })
    .returning();
  const isWaiting = isNull(oauthClients.allowedAt);
  const surplus = db()
    .select({ id: oauthClients.id })
    .from(oauthClients)
    .where(isWaiting)
    .orderBy(desc(oauthClients.seenAt))
    .offset(MOST_WAITING);
  await db()
    .delete(oauthClients)
    .where(and(isWaiting, inArray(oauthClients.id, surplus)));
  return client!;
}

/** Dynamic registration (RFC 7591). The answer says what was registered, which may be less than was asked. */
export async function registerClient(json: unknown) {
  const { name, redirectUris, authMethod } = readMetadata(json);
  const method = AUTH_METHODS.find((known) => known === authMethod) ?? 'none';
  const secret = method === 'none' ? null : newToken('kgs_');
  const client = await saveClient(newToken(''), {
    name,
    redirectUris,
    secretHash: secret && hashToken(secret),
  });
  return {
    client_id: client.id,
    client_id_issued_at: Math.floor(client.seenAt / SECOND),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    client_name: name,
    redirect_uris: redirectUris,
    token_endpoint_auth_method: method,
    grant_types: GRANT_TYPES,
    response_types: ['code'],
  };
}

/** It may call out to the client's address, so it is only for the request of a signed-in person. */
export async function resolveClient(id: string, request: Request, reach: Reach = { allowPrivate: false }) {
  const stored = await storedClient(id);
  if (!domainOf(id)) {
    if (stored) return stored;
    throw new OAuthError(
      'invalid_client',
      'it is not registered; remove kogut from the agent and add it again',
    );
  }
  if (!takesDocuments()) throw new OAuthError('invalid_client', 'client metadata documents are turned off');
  if (stored && now() - stored.seenAt < DOCUMENT_MS) return stored;
  await spendSignInAttempt(request, 'oauth');
  return saveClient(id, { ...(await fetchClientDocument(id, reach)), secretHash: null });
}

function credentialsOf(request: Request, form: URLSearchParams) {
  const [, encoded = ''] = /^basic\s+(.+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  const pair = /^([^:&]*):([^&]*)$/.exec(Buffer.from(encoded, 'base64').toString());
  // Both halves are form-encoded (RFC 6749, 2.3.1).
  const basic = new URLSearchParams(pair ? `client_id=${pair[1]}&client_secret=${pair[2]}` : '');
  const read = (name: string) => optional(form, name) ?? optional(basic, name);
  return { id: read('client_id'), secret: read('client_secret') };
}

/** The client behind a call to the token or the revocation endpoint. It never fetches anything. */
export async function authenticateClient(request: Request, form: URLSearchParams): Promise<Client> {
  const { id, secret = '' } = credentialsOf(request, form);
  const client = id ? await storedClient(id) : undefined;
  if (!client) throw new OAuthError('invalid_client', 'client_id is missing or not registered');
  if (client.secretHash && client.secretHash !== hashToken(secret))
    throw new OAuthError('invalid_client', 'client_secret is missing or wrong');
  return client;
}
