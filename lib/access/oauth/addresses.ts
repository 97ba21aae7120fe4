import { reachedOrigin } from '@/lib/platform/operations/public-origin';
import { configuredUrl } from '@/lib/platform/server-settings';

/** The only scope. What an agent may do follows from its person's role. */
export const SCOPE = 'mcp';

export async function issuerOf(request: Request): Promise<string> {
  return (await configuredUrl()) ?? reachedOrigin(request).toLowerCase();
}

export const resourceOf = (issuer: string) => `${issuer}/mcp`;

/** Whether a `resource` parameter means this server. Some clients send the origin alone, or add a slash. */
export function namesResource(given: string, issuer: string): boolean {
  if (!URL.canParse(given)) return false;
  const { origin, pathname, hash } = new URL(given);
  return origin === new URL(issuer).origin && /^\/(mcp\/?)?$/.test(pathname) && !hash;
}

/** The `WWW-Authenticate` header of a 401 from `/mcp`, which leads a client to the discovery documents. */
export async function challengeOf(request: Request): Promise<string> {
  const document = `${await issuerOf(request)}/.well-known/oauth-protected-resource/mcp`;
  const error = request.headers.has('authorization') ? 'error="invalid_token", ' : '';
  return `Bearer ${error}resource_metadata="${document}", scope="${SCOPE}"`;
}
