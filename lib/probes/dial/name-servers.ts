import dns from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { errorCode } from '@/lib/platform/errors';
import { SECOND } from '@/lib/platform/duration';

export type IpFamily = 4 | 6 | null;

export interface ResolverFiles {
  hostNames: Set<string>;
  searchDomains: string[];
  /** A name with fewer dots is tried in the search domains first. */
  ndots: number;
}

export function parseResolverFiles(hosts: string, resolvConf: string): ResolverFiles {
  const searchLine = [...resolvConf.matchAll(/^(?:search|domain)[ \t]+([^#;\n]*)/gm)].at(-1)?.[1] ?? '';
  return {
    hostNames: new Set(hosts.replace(/#.*/g, '').toLowerCase().split(/\s+/)),
    searchDomains: searchLine.split(/\s+/).filter((domain) => domain && domain !== '.'),
    ndots: Number(/^options.*\bndots:(\d+)/m.exec(resolvConf)?.[1] ?? 1),
  };
}

/** The names that the system's resolver would ask for, in its order. */
export function namesToTry(host: string, { searchDomains, ndots }: ResolverFiles): string[] {
  if (host.endsWith('.')) return [host];
  const qualified = searchDomains.map((domain) => `${host}.${domain}`);
  return host.split('.').length > ndots ? [host, ...qualified] : [...qualified, host];
}

let files: Promise<ResolverFiles> | null = null;

function resolverFiles(): Promise<ResolverFiles> {
  if (files) return files;
  setTimeout(() => (files = null), 5 * SECOND).unref();
  const read = (path: string) => readFile(path, 'utf8').catch(() => '');
  files = Promise.all([read('/etc/hosts'), read('/etc/resolv.conf')]).then((texts) =>
    parseResolverFiles(...texts),
  );
  return files;
}

/** Failures that come at once, and so would not hold up the system's resolver either. */
const PROMPT_FAILURES = new Set(['ENOTFOUND', 'ENODATA', 'ECONNREFUSED', 'EREFUSED', 'EBADNAME']);

async function addressesOf(name: string, family: IpFamily): Promise<string[]> {
  const answers = await Promise.allSettled([
    family === 6 ? [] : dns.resolve4(name),
    family === 4 ? [] : dns.resolve6(name),
  ]);
  const addresses = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  if (addresses.length > 0) return addresses;
  for (const answer of answers) {
    if (answer.status === 'rejected' && !PROMPT_FAILURES.has(errorCode(answer.reason) ?? ''))
      throw answer.reason;
  }
  return [];
}

/** Asks DNS without taking a thread. Null for a name that only the system can know, and will know quickly. */
export async function askNameServers(host: string, family: IpFamily): Promise<string[] | null> {
  const known = await resolverFiles();
  if (known.hostNames.has(host) || /(^|\.)localhost\.?$/.test(host)) return null;
  for (const name of namesToTry(host, known)) {
    const addresses = await addressesOf(name, family);
    if (addresses.length > 0) return addresses;
  }
  return null;
}
