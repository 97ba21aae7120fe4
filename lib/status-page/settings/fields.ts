import { z } from 'zod';
import { line } from '@/lib/platform/fields';

export const MOST_LOGO_BYTES = 256 * 1024;

export const originOfDomain = (domain: string) => (domain.includes('://') ? domain : `https://${domain}`);

function isDomain(typed: string): boolean {
  if (!URL.canParse(originOfDomain(typed))) return false;
  const { href, origin, protocol, hostname } = new URL(originOfDomain(typed));
  return (
    /^https?:$/.test(protocol) && href === `${origin}/` && /^([a-z\d_-]+\.)+[a-z][a-z\d-]*\.?$/.test(hostname)
  );
}

function tidyDomain(typed: string): string {
  const url = new URL(originOfDomain(typed));
  url.hostname = url.hostname.replace(/\.$/, '');
  return url.origin.replace('https://', '');
}

const blankAsAbsent = <Schema extends z.ZodType<string, string>>(schema: Schema) =>
  z.preprocess(
    (value?: string | null) => (typeof value === 'string' && value.trim() === '' ? null : value),
    schema.nullish(),
  );

export const pageFields = z.strictObject({
  title: blankAsAbsent(line(80)).meta({ title: 'Title', placeholder: 'Acme', prominent: true }),
  siteUrl: blankAsAbsent(
    line(500).pipe(
      z.url({ protocol: /^https?$/, error: 'must be an http or https URL, such as https://acme.test' }),
    ),
  ).meta({ title: 'Link to your site', placeholder: 'https://acme.test', prominent: true }),
  domain: blankAsAbsent(
    line(270)
      .refine(isDomain, { error: 'must be a host name, such as status.acme.test', abort: true })
      .overwrite(tidyDomain),
  ).meta({
    title: 'Status domain',
    description: 'Only the status page answers there',
    placeholder: 'status.acme.test',
    prominent: true,
  }),
  emailChannel: blankAsAbsent(line(100)).meta({
    title: 'Email channel',
    description: 'The name of the channel whose SMTP settings send mail to subscribers',
    prominent: true,
  }),
});
export type PageFields = z.output<typeof pageFields>;

/** `[status_page]` in kogut.toml. `logo` is a path, from the file's own folder, or a `data:` URL. */
export const statusPageTable = pageFields.extend({
  logo: line(2 * MOST_LOGO_BYTES)
    .optional()
    .describe('A path, or a data: URL'),
});
export type StatusPageTable = z.output<typeof statusPageTable>;

/** A Host header without its port, its capitals and a last dot. */
export const hostNameOf = (host: string) => host.toLowerCase().replace(/\.?(:\d*)?$/, '');
