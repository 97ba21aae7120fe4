import { z } from 'zod';
import { checkInput } from '@/lib/checks/input';
import { line } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { serviceName } from '@/lib/services/contracts';
import { hostName } from '../fields';

export const discoveredItem = z.object({
  id: z.string().describe('The same for as long as the thing keeps its name'),
  kind: z.enum(['container', 'unit', 'port']),
  name: z.string(),
  detail: z.string().nullable().describe("A container's image, or a port's process"),
  ports: z.array(z.number()),
  service: z.string().describe('A name for its service'),
  check: z.record(z.string(), z.unknown()).nullable().describe('The body of a check that fits it'),
});
export type DiscoveredItem = z.infer<typeof discoveredItem>;

const itemId = line(100);
const itemIds = z.strictObject({ ids: z.array(itemId).max(5000) });

export const getDiscovered = defineContract({
  name: 'getDiscovered',
  summary: 'What an agent found and nobody monitors yet',
  method: 'GET',
  path: '/api/v1/hosts/{name}/discovered',
  access: 'read',
  params: z.object({ name: hostName }),
  output: z.object({ offered: z.array(discoveredItem), dismissed: z.array(discoveredItem) }),
  live: ['host:{name}'],
});

export const dismissDiscovered = defineContract({
  name: 'dismissDiscovered',
  summary: 'Hide discovered items',
  method: 'POST',
  path: '/api/v1/discovered/dismiss',
  access: 'write',
  body: itemIds,
});

export const restoreDiscovered = defineContract({
  name: 'restoreDiscovered',
  summary: 'Offer dismissed items again',
  method: 'POST',
  path: '/api/v1/discovered/restore',
  access: 'write',
  body: itemIds,
});

export const monitorDiscovered = defineContract({
  name: 'monitorDiscovered',
  summary: 'Monitor something an agent found: its service, the host it runs on, and its check',
  method: 'POST',
  path: '/api/v1/discovered/monitor',
  access: 'write',
  body: z.strictObject({
    host: hostName,
    service: serviceName,
    check: checkInput.nullish(),
    id: itemId.nullish().describe("The item; by default the one at the check's target"),
  }),
  output: z.object({ service: z.string(), check: z.string().nullable().describe("The new check's id") }),
  created: true,
});
