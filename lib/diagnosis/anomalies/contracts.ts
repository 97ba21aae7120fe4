import { z } from 'zod';
import { owningProject, publicId, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';

const issue = z.object({
  kind: z
    .enum(['check', 'objective', 'errors', 'latency'])
    .describe('`errors` and `latency` are spikes against its own recent behaviour'),
  status: z.enum(['critical', 'warning']),
  text: z.string().describe('One sentence with its figures'),
  began: timestamp,
  ended: timestamp.nullable().describe('Null while it is still going at the end of the range'),
});
export type Issue = z.infer<typeof issue>;

const anomaly = z.object({
  project: owningProject,
  serviceId: z.string(),
  service: z.string(),
  status: issue.shape.status.describe('The worst of the issues that are still going, or else of all'),
  began: timestamp.describe('Of its worst issue and those that overlap it'),
  ended: issue.shape.ended,
  issues: z.array(issue).describe('At most five, worst first'),
  sparkline: z
    .object({ of: z.enum(['failedPercent', 'p95']), values: z.array(z.number().nullable()) })
    .nullable()
    .describe('Over the range; null when its requests show nothing'),
  incident: z.object({ id: publicId, title: z.string() }).nullable().describe('The related open incident'),
});
export type Anomaly = z.infer<typeof anomaly>;

export const listAnomalies = defineContract({
  name: 'listAnomalies',
  summary: 'Services that are down, miss an objective or have a spike, over the last hour by default',
  method: 'GET',
  path: '/api/v1/anomalies',
  access: 'read',
  query: rangeQuery,
  output: z.object({
    range: timeRange,
    examined: z.number().describe('How many services had requests to judge'),
    anomalies: z.array(anomaly).describe('Those still going first, then the critical, then the newest'),
  }),
  live: ['incidents'],
});
