import { LRUCache } from 'lru-cache';
import { parse } from 'tldts';
import { bareHost } from '../sites/domain';
import { isWithin } from './page';
import { SOURCES } from './sources';

const LONGEST_HOST = 253;
const HOST_IN_ADDRESS = /^(?:https?|android-app):\/\/([^/?#]+)/i;

const SOURCE_OF = new Map(
  Object.entries(SOURCES).flatMap(([source, hosts]) => hosts.map((host) => [host, source] as const)),
);

function sourceOf(host: string): string {
  const labels = host.split('.');
  const { subdomain, domainWithoutSuffix } = parse(host);
  const candidates = labels.map((_, index) => labels.slice(index).join('.'));
  if (subdomain === '') candidates.push(`${domainWithoutSuffix}.*`);
  return candidates.map((candidate) => SOURCE_OF.get(candidate)).find(Boolean) ?? host;
}

const origins = new LRUCache<string, { host: string; source: string | null }>({
  max: 10_000,
  memoMethod(authority) {
    if (!URL.canParse(`http://${authority}`)) return { host: '', source: null };
    const host = bareHost(new URL(`http://${authority}`).hostname);
    return { host, source: sourceOf(host) || null };
  },
});

/** The source that a referrer is grouped under. Null for none, and for the site's own pages. */
export function referrerSource(referrer: string | null | undefined, domain: string): string | null {
  const authority = referrer && HOST_IN_ADDRESS.exec(referrer)?.[1];
  if (!authority || authority.length > LONGEST_HOST) return null;
  const { host, source } = origins.memo(authority);
  return isWithin(host, domain) ? null : source;
}
