import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { isZone } from '@/lib/platform/zone';
import { serviceName } from '@/lib/services/contracts';
import { normalDomain } from './domain';

const siteDomain = line(2000)
  .overwrite((typed) => normalDomain(typed) ?? typed)
  .refine((domain) => normalDomain(domain) !== null, 'must be a domain, such as acme.test');

// A runtime may know a zone by an older name, so only the letter case is taken from it.
function inUsualCase(zone: string): string {
  if (!isZone(zone)) return zone;
  const known = new Intl.DateTimeFormat('en-US', { timeZone: zone }).resolvedOptions().timeZone;
  return known.toLowerCase() === zone.toLowerCase() ? known : zone;
}

const siteZone = line(100)
  .overwrite(inUsualCase)
  // PostgreSQL reads a bare offset with the opposite sign.
  .refine((zone) => /^[a-z]/i.test(zone) && isZone(zone), 'must be a time zone, such as Europe/Warsaw');

export const siteFields = z.strictObject({
  domain: siteDomain.meta({ title: 'Domain', placeholder: 'acme.test' }),
  service: serviceName.nullish().meta({ title: 'Service' }),
  timezone: siteZone.nullish().meta({ title: 'Time zone', placeholder: 'UTC' }),
});
export type SiteFields = z.output<typeof siteFields>;
