import { z } from 'zod';
import { defineContract } from '@/lib/platform/operations/contract';
import { MOST_LOGO_BYTES, pageFields } from './fields';

const statusPage = z.object({
  title: z.string().nullable(),
  siteUrl: z.string().nullable(),
  domain: z.string().nullable(),
  emailChannel: z.string().nullable(),
  logo: z.string().nullable().describe('The path at which kogut serves it'),
  url: z.string().describe('Where the public finds the page'),
  sendsMail: z.boolean().describe('Whether `emailChannel` names an email channel'),
  managed: z.boolean().describe('Defined in kogut.toml'),
});
export type StatusPageSettings = z.infer<typeof statusPage>;

export const getStatusPage = defineContract({
  name: 'getStatusPage',
  summary: "The status page's settings",
  method: 'GET',
  path: '/api/v1/status-page',
  access: 'read',
  output: statusPage,
  live: ['settings'],
});

export const setStatusPage = defineContract({
  name: 'setStatusPage',
  summary: "Replace the status page's settings",
  method: 'PUT',
  path: '/api/v1/status-page',
  access: 'write',
  instanceWide: true,
  body: pageFields.extend({
    logo: z
      .string()
      .nullish()
      .describe('A base64 `data:` URL of a PNG, JPEG, GIF, WebP or SVG. Null removes it; left out, it stays'),
  }),
  maxBodyBytes: 8 * MOST_LOGO_BYTES,
  output: statusPage,
});
