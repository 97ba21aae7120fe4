import { z } from 'zod';
import { owningProject, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { serviceTraits } from '@/lib/services/fields';
import { inspectionReport, inspectionStatus } from './fields';

const inspectedService = serviceTraits.extend({
  project: owningProject,
  name: z.string(),
  namespace: z.string(),
  workloadKind: z.string().nullable(),
  status: inspectionStatus.describe('The worst of its inspections; `unknown` when none has data'),
  failing: z.array(inspectionReport.pick({ name: true, title: true, status: true, verdict: true })),
  inspectedAt: timestamp.nullable(),
});
export type InspectedService = z.infer<typeof inspectedService>;

export const getServiceInspections = defineContract({
  name: 'getServiceInspections',
  summary: "A service's inspections as they stand now, failing ones first",
  method: 'GET',
  path: '/api/v1/services/{name}/inspections',
  access: 'read',
  params: z.object({ name: z.string() }),
  output: inspectedService.extend({ inspections: z.array(inspectionReport) }),
  live: ['incidents'],
});

export const listInspectedServices = defineContract({
  name: 'listInspectedServices',
  summary: 'Services with their failing inspections, unhealthy first',
  method: 'GET',
  path: '/api/v1/inspections',
  access: 'read',
  query: z.object({
    namespace: z.string().trim().max(200).optional(),
    search: z.string().trim().max(200).optional().describe('In names, namespaces and types'),
    minStatus: inspectionStatus.optional().describe('In rising order: unknown, ok, warning, critical'),
    offset: queryInt(0, 1e6).default(0),
    limit: queryInt(1, 10_000).default(10_000),
  }),
  output: z.object({ services: z.array(inspectedService), total: z.number() }),
  live: ['incidents'],
});
