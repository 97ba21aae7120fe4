import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { DAY } from './duration';
import { duration } from './fields';
import { defineSetting } from './settings';

export const publicUrlField = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL, such as https://kogut.acme.test' })
  .refine((url) => !URL.canParse(url) || new URL(url).pathname === '/', 'must not have a path')
  .transform((url) => new URL(url).origin);

const addressOrRange = z
  .string()
  .trim()
  .refine(
    (entry) => ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry),
    'must be an address or a range, such as 10.0.0.0/8',
  );

export const serverSchema = z.strictObject({
  url: publicUrlField
    .optional()
    .describe('Where people reach kogut, without a path. By default KOGUT_PUBLIC_URL'),
  trustedProxies: z
    .array(addressOrRange)
    .default([])
    .describe('Addresses and ranges whose X-Forwarded-For is believed'),
});
export const serverSetting = defineSetting('server', serverSchema.prefault({}));

const kept = (days: number) => duration(DAY, 3650 * DAY).default(days * DAY);

/** How long raw data is kept. */
export const retentionSchema = z.strictObject({
  checkResultsMs: kept(30).describe('Single check runs'),
  pageViewsMs: kept(90).describe('Single page views'),
  tracesMs: kept(7).describe('Spans'),
  logsMs: kept(7).describe('Log lines and their counts'),
  metricsMs: kept(30).describe('Samples of metrics'),
});
export const retentionSetting = defineSetting('retention', retentionSchema.prefault({}));

/** Where `kogut start` or `kogut web` last listened: the base of links when no URL is configured. */
export const listenUrlSetting = defineSetting('listen-url', z.string().default('http://127.0.0.1:3000'));

/** The origin that people reach kogut at, when one is configured. */
export async function configuredUrl(): Promise<string | null> {
  const fromEnvironment = process.env.KOGUT_PUBLIC_URL;
  return (await serverSetting.read()).url ?? (fromEnvironment ? new URL(fromEnvironment).origin : null);
}

/** The origin for links in messages. It never comes from a request. */
export async function linkBase(): Promise<string> {
  return (await configuredUrl()) ?? (await listenUrlSetting.read());
}
