import { z } from 'zod';
import { owningProject, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { channelChange, channelInput, SEVERITIES } from './input';

export const channelRow = z.object({
  project: owningProject,
  name: z.string(),
  kind: z.string(),
  managed: z.boolean().describe('Defined in kogut.toml'),
  services: z.array(z.string()).nullable().describe('The services it hears of; null for all'),
  severity: z.enum(SEVERITIES).describe('The lowest that is sent'),
  afterMs: z.number().describe('How long an incident must go unacknowledged before it is sent'),
  settings: z
    .looseObject({ hasSecret: z.boolean() })
    .nullable()
    .describe('The body that would create it, less secrets. Null for readers and for channels of the file'),
  lastSentAt: timestamp.nullable(),
  lastError: z.string().nullable().describe('Stays set until a delivery succeeds'),
  lastErrorAt: timestamp.nullable(),
  waiting: z.number().describe('Messages not yet delivered'),
});
export type ChannelRow = z.infer<typeof channelRow>;

const byName = z.object({ name: z.string() });

export const createChannel = defineContract({
  name: 'createChannel',
  summary: 'Add a notification channel',
  method: 'POST',
  path: '/api/v1/channels',
  access: 'write',
  body: channelInput,
  output: byName,
  created: true,
});

export const updateChannel = defineContract({
  name: 'updateChannel',
  summary: 'Change a channel; a null secret keeps the stored one while the destination stays',
  method: 'PUT',
  path: '/api/v1/channels/{name}',
  access: 'write',
  params: byName,
  body: channelChange,
});

export const deleteChannel = defineContract({
  name: 'deleteChannel',
  summary: 'Delete a channel',
  method: 'DELETE',
  path: '/api/v1/channels/{name}',
  access: 'write',
  params: byName,
});

export const testChannel = defineContract({
  name: 'testChannel',
  summary: 'Send a test message; a failed delivery answers 502 with the reason',
  method: 'POST',
  path: '/api/v1/channels/{name}/test',
  access: 'write',
  params: byName,
  output: z.object({ ok: z.literal(true) }),
});
