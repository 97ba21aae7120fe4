const LOOPBACK = /^(http:\/\/(?:localhost|127\.0\.0\.1|\[::1\]))(?::\d{1,5})?(?=[/?]|$)/;
/** Editors' own schemes, and those named after a reversed domain (RFC 8252, 7.1). */
const APP_SCHEME = /^(cursor|vscode|vscode-insiders|windsurf|[a-z][a-z\d-]*(\.[a-z\d-]+)+):\//;
const LONGEST_URI = 500;

export const isLoopback = (uri: string) => LOOPBACK.test(uri);

/** Whether a browser may be sent there with a code. */
export function isSafeRedirect(uri: string): boolean {
  if (uri.length > LONGEST_URI || /[^!-~]|[#\\]/.test(uri) || !URL.canParse(uri)) return false;
  const { username, password } = new URL(uri);
  return !username && !password && (uri.startsWith('https://') || isLoopback(uri) || APP_SCHEME.test(uri));
}

/** Exact, but for the port of a loopback address, which a program picks anew each time. */
export function isListedRedirect(uri: string, listed: string[]): boolean {
  const portless = (address: string) => address.replace(LOOPBACK, '$1');
  return isSafeRedirect(uri) && listed.some((candidate) => portless(candidate) === portless(uri));
}

/** The part of a redirect that says who gets the code. */
export function destinationOf(uri: string): string {
  const { protocol, host } = new URL(uri);
  return /^https?:$/.test(protocol) ? host : `${protocol}//${host}`;
}
