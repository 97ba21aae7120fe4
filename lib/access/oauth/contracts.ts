import { z } from 'zod';
import { publicId, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { userRow } from '../contracts';
import { byId } from '../people/contracts';

const request = z.string().max(8192).describe('The query string that the agent sent to /oauth/authorize');

const agent = z.object({
  name: z.string().describe('What the agent calls itself'),
  domain: z
    .string()
    .nullable()
    .describe('The host that publishes its name, or null when none vouches for it'),
  destination: z.string().describe('The host or app that its code is sent to'),
});

const consent = agent.extend({
  local: z.boolean().describe("Whether the destination is on the person's own computer"),
  fault: z.string().nullable().describe('Why the request cannot be allowed'),
  refusalLocation: z.string().describe('Where the browser goes to tell the agent no'),
});
export type Consent = z.infer<typeof consent>;

export const getConsent = defineContract({
  name: 'getConsent',
  summary: 'Which agent asks to act for you, and with what rights',
  method: 'GET',
  path: '/api/v1/auth/consent',
  access: 'session',
  query: z.object({ request }),
  output: consent.extend(userRow.pick({ email: true, role: true, projects: true }).shape),
});

export const createGrant = defineContract({
  name: 'createGrant',
  summary: 'Connect an agent',
  method: 'POST',
  path: '/api/v1/auth/grants',
  access: 'session',
  body: z.strictObject({
    request,
    name: z.string().max(100).describe("The agent's name as you were shown it"),
  }),
  output: z.object({ location: z.string().describe('Where the browser takes the code') }),
  created: true,
});

const grantRow = agent.extend({
  id: publicId,
  email: z.string().describe('The person whom it acts for'),
  own: z.boolean(),
  createdAt: timestamp,
  lastUsedAt: timestamp.nullable(),
});
export type GrantRow = z.infer<typeof grantRow>;

export const listGrants = defineContract({
  name: 'listGrants',
  summary: "The agents that you have connected, or everyone's for an admin",
  method: 'GET',
  path: '/api/v1/auth/grants',
  access: 'session',
  output: z.object({ grants: z.array(grantRow) }),
  live: ['settings'],
});

export const endGrant = defineContract({
  name: 'endGrant',
  summary: 'Disconnect an agent',
  method: 'DELETE',
  path: '/api/v1/auth/grants/{id}',
  access: 'session',
  params: byId,
});
