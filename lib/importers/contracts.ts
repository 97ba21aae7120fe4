import { z } from 'zod';
import { pingToken } from '@/lib/checks/heartbeats/fields';
import { checkInput } from '@/lib/checks/input';
import { holdInput, MOST_HOLDS } from '@/lib/holds/input';
import { channelInput } from '@/lib/notify/input';
import { defineContract } from '@/lib/platform/operations/contract';
import { serviceFields, serviceName } from '@/lib/services/contracts';
import { pageFields } from '@/lib/status-page/settings/fields';

const MOST_CHECKS = 20_000;

const service = serviceFields
  .pick({ public: true, publicName: true, group: true })
  .extend({ name: serviceName });

const check = z
  .strictObject({
    input: checkInput,
    pingToken: pingToken.optional().describe("A heartbeat's token, in place of a new ping URL"),
  })
  .refine(({ input, pingToken }) => !pingToken || input.kind === 'heartbeat', {
    path: ['pingToken'],
    error: 'is only for heartbeats',
  });

const things = z.strictObject({
  services: z.array(service).max(MOST_CHECKS).default([]),
  checks: z.array(check).max(MOST_CHECKS).default([]),
  channels: z.array(channelInput).max(1000).default([]),
  maintenance: z.array(holdInput).max(MOST_HOLDS).default([]),
  statusPageTitle: pageFields.shape.title.describe('Used if the page has no title yet'),
});
export type Things = z.output<typeof things>;

const counts = z.object({ services: z.int(), checks: z.int(), channels: z.int(), maintenance: z.int() });

export const importThings = defineContract({
  name: 'importThings',
  summary: 'Add services, checks, channels and maintenance at once; what already exists stays as it is',
  method: 'POST',
  path: '/api/v1/import',
  access: 'write',
  body: things,
  maxBodyBytes: 32 * 1024 * 1024,
  output: z.object({
    added: counts,
    skipped: z
      .array(z.object({ what: z.string(), reason: z.string() }))
      .describe('What was not added, apart from things that are already as given'),
  }),
});
