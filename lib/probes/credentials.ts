import { type Audience, MASK } from './kind';

const CREDENTIAL_NAME =
  /auth|token|key|secret|pass|pwd|cookie|session|signature|credential|jwt|bearer|hmac|^(sig|code|sid|pw|appid)$/i;

/** Whether a header, query parameter or JSON field of this name is likely to hold a credential. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL_NAME.test(name);
}

/** Whether text reads like a generated key rather than like words. */
export function looksLikeToken(text: string): boolean {
  if (text.length >= 16 && /\d\D*\d\D*\d/.test(text)) return true;
  return text.split(/[-_.]/).some((run) => {
    const isMixed = /\d[a-z]|[a-z]\d/i.test(run) || /[a-z][A-Z]{2}/.test(run);
    return run.length >= (isMixed ? 8 : 20);
  });
}

/** The parts of a URL that may hold a secret. A `replace` that returns null drops the part. */
type Part =
  | { place: 'username' | 'password' }
  | { place: 'path'; index: number }
  | { place: 'query'; name: string; index: number };

/** Rewrites a URL part by part, leaving the encoding of everything else as it is. */
function rewrite(href: string, replace: (value: string, part: Part) => string | null): string {
  const url = new URL(href);
  url.username &&= replace(url.username, { place: 'username' }) ?? '';
  url.password &&= replace(url.password, { place: 'password' }) ?? '';
  url.pathname = url.pathname
    .split('/')
    .flatMap((segment, index) => replace(segment, { place: 'path', index }) ?? [])
    .join('/');
  const counts = new Map<string, number>();
  const query = url.search
    .slice(1)
    .split('&')
    .flatMap((pair) => {
      const prefix = pair.slice(0, pair.indexOf('=') + 1);
      const name = prefix.slice(0, -1);
      const index = counts.get(name) ?? 0;
      counts.set(name, index + 1);
      const value = replace(pair.slice(prefix.length), { place: 'query', name, index });
      return value === null ? [] : prefix + value;
    })
    .join('&');
  url.search &&= query && `?${query}`;
  return url.href;
}

function isCredential(value: string, part: Part, url: URL): boolean {
  if (part.place === 'query') return namesCredential(part.name);
  // Many APIs take their key as the user name.
  if (part.place === 'username') return !url.password || looksLikeToken(value);
  return part.place === 'password';
}

export function maskUrl(href: string, audience: Audience): string {
  const url = new URL(href);
  return rewrite(href, (value, part) => {
    const isHidden =
      audience === 'writer' ? isCredential(value, part, url) : part.place !== 'path' || looksLikeToken(value);
    return value && isHidden ? MASK : value;
  });
}

/** Fills each masked part from the same part of `stored`, or drops it. */
export function unmaskUrl(href: string, stored: string | null | undefined): string {
  const known = new Map<string, string>();
  if (stored) rewrite(stored, (value, part) => (known.set(JSON.stringify(part), value), value));
  return rewrite(href, (value, part) => (value === MASK ? (known.get(JSON.stringify(part)) ?? null) : value));
}

/** What must not be repeated from a URL, percent-encoded as it stands there. */
export function secretsInUrl(url: URL): string[] {
  const secrets: string[] = [];
  rewrite(url.href, (value, part) => {
    if (isCredential(value, part, url) || looksLikeToken(value)) secrets.push(value);
    return value;
  });
  return secrets;
}

/** A URL for a sentence that anyone may read: no user, no query and no token in its path. */
export function publicUrl(url: URL): string {
  return maskUrl(url.origin + url.pathname, 'viewer');
}
