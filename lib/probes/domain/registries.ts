import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { DAY } from '@/lib/platform/duration';
import { fetchJson } from './fetch-json';

const IANA_BOOTSTRAP = 'https://data.iana.org/rdap/dns.json';

const bootstrap = z.object({ services: z.array(z.tuple([z.array(z.string()), z.array(z.string())])) });

/** Base URLs by the suffix that they serve. */
type Registries = Map<string, string>;

let known: { source: string; readAt: number; registries: Registries } | undefined;
let reading: Promise<Registries> | undefined;

/** An operator's own copy of IANA's list. It, and the registries in it, may be on a private network. */
export function mirrorUrl(): string | undefined {
  return process.env.KOGUT_RDAP_BOOTSTRAP_URL?.trim() || undefined;
}

async function read(source: string, timeoutMs: number): Promise<Registries> {
  const list = bootstrap.safeParse(await fetchJson(source, timeoutMs, source !== IANA_BOOTSTRAP));
  if (!list.success) throw new Error('The list of registries is missing or damaged');
  const registries: Registries = new Map();
  for (const [suffixes, urls] of list.data.services) {
    const base = urls.find((url) => url.startsWith('https:')) ?? urls[0];
    if (base) for (const suffix of suffixes) registries.set(suffix.toLowerCase(), base.replace(/\/?$/, '/'));
  }
  known = { source, readAt: now(), registries };
  return registries;
}

async function currentRegistries(timeoutMs: number): Promise<Registries> {
  const source = mirrorUrl() ?? IANA_BOOTSTRAP;
  const last = known?.source === source ? known : undefined;
  if (last && now() - last.readAt < DAY) return last.registries;
  reading ??= read(source, timeoutMs).finally(() => (reading = undefined));
  // The list hardly changes, so an old one is better than none.
  return last ? reading.catch(() => last.registries) : reading;
}

/** The RDAP base URL for the longest listed suffix of a domain (RFC 9224). */
export async function registryOf(domain: string, timeoutMs: number): Promise<string | undefined> {
  const registries = await currentRegistries(timeoutMs);
  const labels = domain.split('.');
  return labels.map((_, from) => registries.get(labels.slice(from).join('.'))).find(Boolean);
}
