import { call } from '@/components/data/call';
import { getCheck } from '@/lib/checks/contracts';
import { search } from '@/lib/overview/contracts';
import { readTarget } from '@/lib/probes/http/target';

/** The host and port of an address as people type it, without `www.`. */
export function hostOf(typed: string): string | undefined {
  return readTarget(typed)?.host.replace(/^www\./, '');
}

/** The service that already has an HTTP check on this host. */
export async function findWatcher(host: string, project: string | undefined): Promise<string | undefined> {
  for (const q of [`//${host}`, `//www.${host}`]) {
    const { checks } = await call(search, { query: { q: q.slice(0, 200) } }, { project });
    for (const { id, service } of checks) {
      const { input } = await call(getCheck, { params: { id } }, { project });
      if (input.kind === 'http' && hostOf(String(input.target)) === host) return service;
    }
  }
}
