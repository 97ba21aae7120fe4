import { z } from 'zod';
import { line, owningProject, publicId, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery } from '@/lib/platform/range';
import { changeInput, deployInput, githubFilters } from './fields';
import { deployVerdict, remark } from './verdict';

export const MOST_LISTED = 1000;

export const changeRow = z.object({
  project: owningProject,
  id: publicId,
  ts: timestamp,
  kind: z.string().describe('`deploy`, or what the sender called it'),
  title: z.string(),
  version: z.string().nullable().describe('Of a deploy'),
  service: z.string().nullable(),
  host: z.string().nullable(),
  url: z.string().nullable(),
  by: z.string().nullable(),
  verdict: deployVerdict.nullable().describe('Of a deploy'),
  reasons: z.array(remark).describe('What got worse, or why the verdict is unknown'),
  compared: z.array(remark).describe('What else was looked at, with its figures'),
  watchMs: z.number().nullable().describe('How long the deploy is watched'),
});
export type ChangeRow = z.infer<typeof changeRow>;

const listedChange = changeRow.extend({
  incident: z
    .object({ id: publicId, title: z.string(), afterMs: z.number() })
    .nullable()
    .describe('The first that followed within 30 minutes, in a service that it could affect'),
});
export type ListedChange = z.infer<typeof listedChange>;

const byId = z.object({ id: publicId });
const FROM_CI = { method: 'POST', access: 'deploy', maxBodyBytes: 64 * 1024, ingests: true } as const;

export const reportDeploy = defineContract({
  name: 'reportDeploy',
  summary: 'Mark a deploy; a repeat gives the same id',
  path: '/api/deploys',
  ...FROM_CI,
  body: deployInput,
  output: byId,
  created: true,
});

export const getDeploy = defineContract({
  name: 'getDeploy',
  summary: 'A deploy and its verdict',
  method: 'GET',
  path: '/api/deploys/{id}',
  access: 'deploy',
  params: byId,
  output: changeRow.extend({ verdict: deployVerdict }),
});

export const reportChange = defineContract({
  name: 'reportChange',
  summary: 'Mark a change, such as a migration; a repeat gives the same id',
  path: '/api/changes',
  ...FROM_CI,
  body: changeInput,
  output: byId,
  created: true,
});

export const listChanges = defineContract({
  name: 'listChanges',
  summary: 'Deploys and changes, newest first; of all time unless a range is given',
  method: 'GET',
  path: '/api/v1/changes',
  access: 'read',
  query: rangeQuery.extend({
    search: line(200).optional().describe('Part of a title, version, kind, service, host or author'),
    service: line(100).optional(),
    host: line(100).optional(),
    limit: queryInt(1, MOST_LISTED).default(50),
    offset: queryInt(0, 10_000_000).default(0),
  }),
  output: z.object({
    changes: z.array(listedChange),
    total: z.number().describe('How many match the filters'),
  }),
  live: ['changes', 'incidents'],
});

export const addChange = defineContract({
  name: 'addChange',
  summary: 'Mark a change by hand',
  method: 'POST',
  path: '/api/v1/changes',
  access: 'write',
  body: changeInput,
  output: byId,
  created: true,
});

export const deleteChange = defineContract({
  name: 'deleteChange',
  summary: 'Delete a deploy or a change',
  method: 'DELETE',
  path: '/api/v1/changes/{id}',
  access: 'write',
  params: byId,
});

const hookOutcome = z.object({
  added: z.array(z.string()).describe('The services that got a new deploy'),
  detail: z.string().describe('What was done, or why nothing was'),
});
export type HookOutcome = z.infer<typeof hookOutcome>;

const SIGNED = { method: 'POST', access: 'anyone', output: hookOutcome, ingests: true } as const;

export const receiveGithub = defineContract({
  name: 'receiveGithub',
  summary: "GitHub's webhook, signed in X-Hub-Signature-256",
  path: '/hooks/github',
  ...SIGNED,
});

export const receiveVercel = defineContract({
  name: 'receiveVercel',
  summary: "Vercel's webhook, signed in X-Vercel-Signature",
  path: '/hooks/vercel',
  ...SIGNED,
});

const secretSource = z.enum(['file', 'panel']).nullable().describe('Where the secret was set, if it was');

const hooks = z.object({
  url: z.string().nullable().describe("kogut's public address, when one is configured"),
  github: z.object({
    secret: secretSource,
    environments: z.array(z.string()),
    workflows: z.array(z.string()),
    filtersManaged: z.boolean().describe('Whether kogut.toml sets the environments or workflows'),
  }),
  vercel: z.object({ secret: secretSource }),
});
export type Hooks = z.infer<typeof hooks>;

export const getHooks = defineContract({
  name: 'getHooks',
  summary: 'How the GitHub and Vercel webhooks are set up',
  method: 'GET',
  path: '/api/v1/hooks',
  access: 'read',
  output: hooks,
  live: ['hooks', 'config'],
});

export const setGithubFilters = defineContract({
  name: 'setGithubFilters',
  summary: 'Choose the GitHub environments and workflows that count as deploys',
  method: 'PUT',
  path: '/api/v1/hooks/github',
  access: 'write',
  instanceWide: true,
  body: githubFilters,
});

export const createGithubSecret = defineContract({
  name: 'createGithubSecret',
  summary: "Make a new secret for GitHub's webhook, which is shown only this once",
  method: 'POST',
  path: '/api/v1/hooks/github/secret',
  access: 'write',
  instanceWide: true,
  output: z.object({ secret: z.string() }),
  created: true,
});

export const setVercelSecret = defineContract({
  name: 'setVercelSecret',
  summary: 'Store the secret that Vercel made for its webhook',
  method: 'PUT',
  path: '/api/v1/hooks/vercel/secret',
  access: 'write',
  instanceWide: true,
  body: z.strictObject({ secret: line(500).meta({ title: 'Secret', widget: 'password' }) }),
});

export const deleteGithubSecret = defineContract({
  name: 'deleteGithubSecret',
  summary: "Stop taking GitHub's webhook",
  method: 'DELETE',
  path: '/api/v1/hooks/github/secret',
  access: 'write',
  instanceWide: true,
});

export const deleteVercelSecret = defineContract({
  name: 'deleteVercelSecret',
  summary: "Stop taking Vercel's webhook",
  method: 'DELETE',
  path: '/api/v1/hooks/vercel/secret',
  access: 'write',
  instanceWide: true,
});
