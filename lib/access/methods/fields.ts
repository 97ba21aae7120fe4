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
  allowedDomains: z
    .array(domain)
    .default([])
    .describe('Verified emails at exactly these domains may come in. Subdomains are not included'),
  allowedGroups: groups.describe('Members may come in'),
  adminGroups: groups.describe('Members may come in, as admins'),
  editorGroups: groups.describe('Members may come in, as editors'),
  defaultRole: role.default('viewer').describe('The role of the others; by default viewer'),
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
  name: line(64)
    .regex(/[a-z\d]/i, 'needs a Latin letter or a digit, since the callback URL is made from it')
    .describe('The label of the sign-in button'),
  issuer: issuer.describe(
    "Exactly as the provider's discovery document has it, with any final slash. https, unless on loopback",
  ),
  clientId: line(512).describe('As the provider gave it'),
  clientSecret: line(4096)
    .optional()
    .describe('Sent as client_secret_basic, and stored encrypted. A public client has none'),
  scopes: z
    .array(line(256))
    .default(['openid', 'email', 'profile'])
    .describe(
      'By default openid, email and profile. Add groups if the provider sends groups only on request',
    ),
  groupsClaim: line(256).default('groups').describe("A claim's name, or a path such as realm_access.roles"),
  ...admission.shape,
});

const headerName = line(100).regex(/^[\w-]+$/, 'must be the name of a header, such as Remote-Email');

const proxyAddress = line(64).refine(
  (entry) => ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry),
  'must be an address or a range, such as 10.0.0.5/32',
);

export const proxyFields = z.strictObject({
  from: z
    .array(proxyAddress)
    .min(1, "must list the proxy's addresses")
    .describe('The addresses or ranges that the proxy connects from'),
  secret: line(1024).optional().describe('A value that the proxy must also send. It is stored as a hash'),
  secretHeader: headerName.default('X-Kogut-Proxy-Secret').describe('Where it sends the secret'),
  emailHeader: headerName.default('Remote-Email').describe("The person's email, which counts as verified"),
  groupsHeader: headerName.optional().describe("The person's groups"),
  groupsSeparator: line(1).default(',').describe('What stands between the groups'),
  signOutUrl: webUrl.optional().describe('Where Sign out leads'),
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
