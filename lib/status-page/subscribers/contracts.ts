import { z } from 'zod';
import { publicId, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

const subscriber = z.object({
  id: publicId,
  email: z.string(),
  confirmedAt: timestamp.nullable(),
  lastError: z.string().nullable().describe('Why the mail server refused the last mail to this address'),
});
export type ListedSubscriber = z.infer<typeof subscriber>;

export const listSubscribers = defineContract({
  name: 'listSubscribers',
  summary: "The status page's subscribers, by address",
  method: 'GET',
  path: '/api/v1/subscribers',
  access: 'admin',
  instanceWide: true,
  query: z.object({
    q: z.string().max(254).default('').describe('Part of an address'),
    limit: queryInt(1, 500).default(50),
    offset: queryInt(0, 100_000_000).default(0),
  }),
  output: z.object({
    subscribers: z.array(subscriber),
    total: z.number().describe('How many match `q`'),
    confirmed: z.number(),
    unconfirmed: z.number(),
    queued: z.number().describe('Mails that are not sent yet'),
    trouble: z.object({ error: z.string(), at: timestamp }).nullable().describe('Why mail does not go out'),
  }),
  live: ['subscribers'],
});

export const exportSubscribers = defineContract({
  name: 'exportSubscribers',
  summary: 'The confirmed subscribers as CSV',
  method: 'GET',
  path: '/api/v1/subscribers.csv',
  access: 'admin',
  instanceWide: true,
  produces: 'text/csv',
});

export const removeSubscriber = defineContract({
  name: 'removeSubscriber',
  summary: 'Remove a subscriber',
  method: 'DELETE',
  path: '/api/v1/subscribers/{id}',
  access: 'admin',
  instanceWide: true,
  params: z.object({ id: publicId }),
});
