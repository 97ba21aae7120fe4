/** The path and query that were asked for, which Next.js does not tell a layout. */
export const ADDRESS_HEADER = 'x-kogut-address';

export const PROJECT_COOKIE = 'kogut_project';
export const ZONE_COOKIE = 'kogut_zone';

export function signInPath(next: string): string {
  return next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`;
}
