import { z } from 'zod';
import { owningProject, publicId, status } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { environment, serviceTraits } from '@/lib/services/fields';

const figure = z.number().nullable();

const edgeFigures = z.object({
  sources: z.array(z.enum(['spans', 'connections', 'declared'])),
  rps: figure.describe('Calls a second, from spans'),
  errorRate: figure.describe('From 0 to 1'),
  p50Ms: figure,
  p95Ms: figure,
  estimated: z.boolean().describe("Whether those four are a share of the callee's own figures"),
  connections: figure.describe('Open when agents last saw them'),
  rttMs: figure,
});
export type EdgeFigures = z.infer<typeof edgeFigures>;

const edge = edgeFigures.extend({ fromId: publicId, toId: publicId });
export type Edge = z.infer<typeof edge>;

const mapNode = serviceTraits.extend({ id: publicId, project: owningProject, name: z.string(), status });
export type MapNode = z.infer<typeof mapNode>;

const neighbour = mapNode.extend(edgeFigures.shape);
export type Neighbour = z.infer<typeof neighbour>;

export const getMap = defineContract({
  name: 'getMap',
  summary: 'Services and who calls whom, over the last hour by default',
  method: 'GET',
  path: '/api/v1/map',
  access: 'read',
  query: rangeQuery.extend({ environment: environment.optional() }),
  output: z.object({
    range: timeRange,
    nodes: z.array(mapNode).describe('Worst first'),
    edges: z.array(edge).describe('Busiest first'),
    environments: z.array(z.string()).describe('Those besides production'),
  }),
  live: ['services'],
});

export const getNeighbours = defineContract({
  name: 'getNeighbours',
  summary: 'What a service calls and who calls it, over the last hour by default',
  method: 'GET',
  path: '/api/v1/services/{name}/neighbours',
  access: 'read',
  params: z.object({ name: z.string() }),
  query: rangeQuery,
  output: z.object({ range: timeRange, dependencies: z.array(neighbour), clients: z.array(neighbour) }),
  live: ['services', 'service:{name}'],
});
