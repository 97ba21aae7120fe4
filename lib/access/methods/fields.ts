import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { role } from '@/lib/platform/operations/caller';

const groups = z.array(line(256)).default([]);

const domain = line(253)
  .toLowerCase()
  .regex(/^@?[^\s@*/:,]+$/, 'must be a domain, such as acme.test')
  .transform((given) => given.replace(/^@/, ''));

/** Whom a provider or a proxy may bring in, and as what. */
const admission = z.strictObject({
  allowedDomains: z.array(domain).default([]),
  allowedGroups: groups,
  adminGroups: groups,
  editorGroups: groups,
  defaultRole: role.default('viewer'),
});
export type Admission = z.output<typeof admission>;

const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

// Only TLS vouches for the ID token that the token endpoint answers with.
const issuer = webUrl
  .refine(
    (url) => /^https:|^http:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/i.test(url),
    'must be an https URL, unless it is on this machine',
  )
  .refine((url) => !url.includes('/.well-known/'), 'must be the issuer itself, without /.well-known/…');

export const providerFields = z.strictObject({
  name: line(64).regex(/[a-z\d]/i, 'needs a Latin letter or a digit, since the callback URL is made from it'),
  issuer,
  clientId: line(512),
  clientSecret: line(4096).optional(),
  scopes: z.array(line(256)).default(['openid', 'email', 'profile']),
  groupsClaim: line(256).default('groups'),
  ...admission.shape,
});

const headerName = line(100).regex(/^[\w-]+$/, 'must be the name of a header, such as Remote-Email');

const proxyAddress = line(64).refine(
  (entry) => ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry),
  'must be an address or a range, such as 10.0.0.5/32',
);

export const proxyFields = z.strictObject({
  from: z.array(proxyAddress).min(1, "must list the proxy's addresses"),
  secret: line(1024).optional(),
  secretHeader: headerName.default('X-Kogut-Proxy-Secret'),
  emailHeader: headerName.default('Remote-Email'),
  groupsHeader: headerName.optional(),
  groupsSeparator: line(1).default(','),
  signOutUrl: webUrl.optional(),
  ...admission.shape,
});

export interface SignInMethods {
  passwords: boolean;
  oidc: z.output<typeof providerFields>[];
  proxy?: z.output<typeof proxyFields>;
}

/** A provider's name as it stands in its URLs. */
export function providerId(name: string): string {
  return (name.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-');
}

export function namesGroups(rules: Admission): boolean {
  return rules.allowedGroups.length + rules.adminGroups.length + rules.editorGroups.length > 0;
}
