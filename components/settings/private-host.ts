import { refusalOfHost } from '@/lib/probes/dial/guard';
import { readTarget } from '@/lib/probes/http/target';

/** The host of a typed address, if it is private as far as can be told without DNS. */
export function privateHostOf(typed: unknown): string | null {
  const hostname = typeof typed === 'string' && readTarget(typed)?.hostname;
  if (!hostname) return null;
  const refused = (allowPrivate: boolean) => refusalOfHost(hostname, { allowPrivate }) !== null;
  const isPrivate = /(^|\.)(localhost|local|internal)$/.test(hostname) || (refused(false) && !refused(true));
  return isPrivate ? hostname : null;
}
