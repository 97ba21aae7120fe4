import { call } from '@/components/data/call';
import { getService, listServices } from '@/lib/overview/contracts';
import { readTarget } from '@/lib/probes/http/target';

/** The host and port of an address as people type it, without `www.`. */
export function hostOf(typed: string): string | undefined {
  return readTarget(typed)?.host.replace(/^www\./, '');
}

/** The service that already has an HTTP check on this host. */
export async function findWatcher(host: string, project: string | undefined): Promise<string | undefined> {
  for (const start of [`//${host}`, `//www.${host}`]) {
    const query = { search: start.slice(0, 200) };
    const { services } = await call(listServices, { query }, { project });
    for (const { name } of services) {
      const { checks } = await call(getService, { params: { name }, query }, { project });
      if (checks.some(({ kind, target }) => kind === 'http' && hostOf(target ?? '') === host)) return name;
    }
  }
}
