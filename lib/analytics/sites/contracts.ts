import { z } from 'zod';
import { line, owningProject, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { newSite, siteChange } from './input';

const siteRow = z.object({
  project: owningProject,
  domain: z.string(),
  service: z.string().nullable(),
  timezone: z.string(),
  managed: z.boolean().describe('Whether kogut.toml owns it'),
  createdAt: timestamp,
  snippet: z.string().describe('The tag to put in its pages'),
});
export type SiteRow = z.infer<typeof siteRow>;

const byDomain = z.object({ domain: line(300) });

export const listSites = defineContract({
  name: 'listSites',
  summary: 'Sites, oldest first',
  method: 'GET',
  path: '/api/v1/sites',
  access: 'read',
  output: z.object({ sites: z.array(siteRow) }),
  live: ['sites'],
});

export const addSite = defineContract({
  name: 'addSite',
  summary: 'Add a site, optionally with its service and a check, and get its tracking snippet',
  method: 'POST',
  path: '/api/v1/sites',
  access: 'write',
  body: newSite,
  output: siteRow.extend({ check: z.string().nullable().describe('The id of the check that was added') }),
  created: true,
});

export const changeSite = defineContract({
  name: 'changeSite',
  summary: "Change a site's service or time zone; omitted fields stay",
  method: 'PUT',
  path: '/api/v1/sites/{domain}',
  access: 'write',
  params: byDomain,
  body: siteChange,
  output: siteRow,
});

export const deleteSite = defineContract({
  name: 'deleteSite',
  summary: 'Delete a site with all that was counted on it',
  method: 'DELETE',
  path: '/api/v1/sites/{domain}',
  access: 'write',
  params: byDomain,
});
