const OWN_ORIGIN = 'http://kogut.invalid';

/** Where to go after signing in: `wanted` if it is a path of this site, else the overview. */
export function nextPath(wanted: unknown): string {
  if (typeof wanted !== 'string' || !wanted.startsWith('/') || !URL.canParse(wanted, OWN_ORIGIN)) return '/';
  const { origin, pathname, search, hash } = new URL(wanted, OWN_ORIGIN);
  // `/.//other.test` keeps the origin here, but its path would be read as a host by the browser.
  return origin === OWN_ORIGIN && !pathname.startsWith('//') ? pathname + search + hash : '/';
}
