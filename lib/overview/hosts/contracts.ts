import { z } from 'zod';
import { inspectionReport } from '@/lib/health/inspections/fields';
import { hostRow, nodeCheck } from '@/lib/hosts/contracts';
import { line, status } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

const kind = z.enum(['host', 'database']);

const nodeRow = hostRow
  .pick({
    project: true,
    name: true,
    lastSeenAt: true,
    os: true,
    cpu: true,
    memory: true,
    received: true,
    sent: true,
    trouble: true,
  })
  .extend({
    kind,
    status: status.describe("A database's is the worst of its checks"),
    kernel: z.string().nullable(),
    instanceType: z.string().nullable(),
    addresses: z.array(z.string()),
    gpus: z.array(z.string()).describe('Their models'),
    engine: z.string().nullable().describe('Of a database, such as `PostgreSQL 17.2`'),
    checks: z.array(nodeCheck).describe('Those through which a database is known'),
  });
export type NodeRow = z.infer<typeof nodeRow>;

export const listNodes = defineContract({
  name: 'listNodes',
  summary: 'Hosts and managed databases, worst first',
  method: 'GET',
  path: '/api/v1/nodes',
  access: 'read',
  query: z.object({
    search: z.string().trim().max(200).optional().describe('In names and addresses'),
    kind: kind.optional(),
  }),
  output: z.object({ nodes: z.array(nodeRow) }),
  live: ['hosts', 'services'],
});

export const getNode = defineContract({
  name: 'getNode',
  summary: 'A host or a managed database with its inspections, failing ones first',
  method: 'GET',
  path: '/api/v1/nodes/{name}',
  access: 'read',
  params: z.object({ name: line(300) }),
  output: nodeRow.extend({ inspections: z.array(inspectionReport) }),
  live: ['incidents'],
});
