const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** Keeps a preference where the server sees it when it renders the next page. */
export function remember(cookie: string, value: string): void {
  document.cookie = `${cookie}=${encodeURIComponent(value)}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}
