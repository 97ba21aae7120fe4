import { refusalOfHost } from '@/lib/probes/dial/guard';

/** The host of a typed address, if it is private as far as can be told without DNS. */
export function privateHostOf(typed: unknown): string | null {
  if (typeof typed !== 'string') return null;
  const url = typed.includes('://') ? typed.trim() : `https://${typed.trim()}`;
  if (!URL.canParse(url)) return null;
  const { hostname } = new URL(url);
  const refused = (allowPrivate: boolean) => refusalOfHost(hostname, { allowPrivate }) !== null;
  const isPrivate = /(^|\.)(localhost|local|internal)$/.test(hostname) || (refused(false) && !refused(true));
  return isPrivate ? hostname : null;
}
