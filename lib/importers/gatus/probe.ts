import { NoEquivalent } from '../draft';
import type { Value } from './value';
import { requireSet, type StandIns } from './variables';

interface Probe {
  fields: { kind: string; target: string; recordType?: string; [field: string]: unknown };
  changes: string[];
}

/** Without these the target is not reached, or not as the same caller. */
const WAYS_IN = {
  oauth2: 'sign in with OAuth2',
  'identity-aware-proxy': "sign in to Google's Identity-Aware Proxy",
  tls: 'show a client certificate',
  tunnel: 'go through an SSH tunnel; run one from a host instead',
};
const IGNORED = {
  'proxy-url': 'it connects directly, without client.proxy-url',
  'dns-resolver': "it asks the system's resolver, not client.dns-resolver",
};
const FAMILIES: Record<string, number> = { ip4: 4, ip6: 6 };

function requestOf(endpoint: Value, standIns: StandIns, changes: string[]) {
  const headers = Object.fromEntries(
    endpoint
      .get('headers')
      .entries()
      .map(([name, value]) => [name, standIns.fill(value.raw())]),
  );
  let body = standIns.fill(
    endpoint
      .get('body')
      .raw()
      .replace(/\[ENDPOINT_(NAME|GROUP|URL)\]/g, (_, key: string) => endpoint.get(key.toLowerCase()).raw()),
  );
  if (/\[RANDOM_STRING_\d+\]/.test(body))
    changes.push('[RANDOM_STRING_n] in the body is sent as it is written');
  if (endpoint.get('graphql').flag()) body = JSON.stringify({ query: body });
  // With a body, kogut's default is POST and Gatus's is still GET.
  const method = endpoint.get('method').text().toUpperCase() || 'GET';
  return {
    method: method === 'GET' && !body ? undefined : method,
    headers: Object.keys(headers).length > 0 ? headers : undefined,
    body: body || undefined,
    followRedirects: endpoint.get('client').get('ignore-redirect').flag() ? false : undefined,
  };
}

function addressOf(endpoint: Value, standIns: StandIns): string {
  const url = endpoint.get('url');
  const text = url.raw().trim();
  if (!text) throw new NoEquivalent('it has no url');
  // No stand-in can be a port.
  requireSet(/^\w+:\/\/(?:[^/@]*@)?[^/:]*:([^/]*)/.exec(text)?.[1] ?? '', url.at);
  // The scheme picks the kind, and may be in a variable only where a condition shows that it is HTTP.
  const conditions = endpoint.get('conditions').list();
  if (conditions.some((condition) => /\[STATUS\]/i.test(condition.raw()))) return standIns.fill(text, 'url');
  if (!endpoint.get('dns').isGiven) requireSet(text.split('://')[0]!, url.at);
  return standIns.fill(text);
}

function fieldsOf(endpoint: Value, standIns: StandIns, changes: string[]): Probe['fields'] {
  const address = addressOf(endpoint, standIns);
  const dns = endpoint.get('dns');
  if (dns.isGiven) {
    const target = standIns.fill(dns.get('query-name').raw());
    return {
      kind: 'dns',
      target,
      recordType: dns.get('query-type').text().toUpperCase() || undefined,
      resolver: address,
    };
  }
  const client = endpoint.get('client');
  const ipFamily = FAMILIES[client.get('network').text().toLowerCase()];
  const verifyTls = client.get('insecure').flag() ? false : undefined;
  const [, written = '', target = ''] = /^(\w+):\/\/(.*)$/s.exec(address) ?? [];
  const scheme = written.toLowerCase();
  if (scheme === 'http' || scheme === 'https')
    return { kind: 'http', target: address, ...requestOf(endpoint, standIns, changes), verifyTls, ipFamily };
  if (endpoint.get('body').isGiven) changes.push('its body is not sent');
  if (scheme === 'tcp') return { kind: 'tcp', target, ipFamily };
  if (scheme === 'icmp') return { kind: 'ping', target, ipFamily };
  if (scheme === 'tls' || scheme === 'starttls')
    return { kind: 'tls', target, starttls: scheme === 'tls' ? 'none' : 'smtp', verifyTls, ipFamily };
  if (scheme === 'domain') return { kind: 'domain', target };
  if (scheme === 'ssh') {
    changes.push('it only connects to the SSH port, and neither signs in nor runs a command');
    return { kind: 'tcp', target: /:\d+$/.test(target) ? target : `${target}:22`, ipFamily };
  }
  throw new NoEquivalent(
    scheme ? `kogut has no ${scheme}:// check` : 'its url has no scheme, such as https://',
  );
}

/** What an endpoint asks, and of whom. */
export function probeOf(endpoint: Value, standIns: StandIns): Probe {
  const client = endpoint.get('client');
  for (const [key, doing] of Object.entries(WAYS_IN)) {
    if (client.get(key).isGiven) throw new NoEquivalent(`kogut's checks cannot ${doing}`);
  }
  const changes = Object.entries(IGNORED).flatMap(([key, change]) => (client.get(key).isGiven ? change : []));
  return { fields: fieldsOf(endpoint, standIns, changes), changes };
}
