import { z } from 'zod';
import { line, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery } from '@/lib/platform/range';
import { hostName } from '../fields';

const end = z.object({
  kind: z.enum(['container', 'unit', 'process', 'host', 'outside']),
  name: z.string().describe('Of the container, unit, process or host; an outside address with its port'),
  host: z.string().nullable(),
  service: z.string().nullable(),
});
export type End = z.infer<typeof end>;

const connectionEdge = z.object({
  from: end,
  to: end,
  port: z.number(),
  count: z.number().describe('Connections that were open when it was last seen'),
  rttMs: z.number().nullable(),
  lastSeenAt: timestamp,
});
export type ConnectionEdge = z.infer<typeof connectionEdge>;

export const getHostConnections = defineContract({
  name: 'getHostConnections',
  summary: 'Who talks to whom from or to a host, or one of its containers or units',
  method: 'GET',
  path: '/api/v1/hosts/{name}/connections',
  access: 'read',
  params: z.object({ name: hostName }),
  query: rangeQuery.extend({ container: line(300).optional(), unit: line(300).optional() }),
  output: z.object({ connections: z.array(connectionEdge).describe('The 500 busiest'), total: z.number() }),
  live: ['host:{name}'],
});
