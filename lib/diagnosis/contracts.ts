import { z } from 'zod';
import { diagnosis } from '@/lib/incidents/cause';
import { publicId } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery } from '@/lib/platform/range';

export const diagnoseService = defineContract({
  name: 'diagnoseService',
  summary: 'What is wrong with a service and why, over the last hour by default',
  method: 'GET',
  path: '/api/v1/services/{name}/diagnosis',
  access: 'read',
  params: z.object({ name: z.string() }),
  query: rangeQuery,
  output: diagnosis,
  live: ['diagnosis'],
});

export const diagnoseIncident = defineContract({
  name: 'diagnoseIncident',
  summary: 'Diagnose an incident now, and store the result as its cause',
  method: 'POST',
  path: '/api/v1/incidents/{id}/diagnosis',
  access: 'read',
  params: z.object({ id: publicId }),
  output: diagnosis,
});
