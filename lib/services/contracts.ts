import { z } from 'zod';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { duration, line, owningProject, publicId } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

export const serviceName = line(100)
  .regex(/^[^/\\]*$/, 'must not contain a slash')
  .regex(/[^.]/, 'must be more than dots');

const objective = z.number().gt(0, 'must be above 0').lt(100, 'must be below 100');

export const slo = z.strictObject({
  availability: objective.nullish().meta({ title: 'Requests that succeed, %', placeholder: '99' }),
  latencyMs: duration(1, 10 * MINUTE)
    .nullish()
    .meta({ title: 'Fast means within', placeholder: '500ms' }),
  latencyObjective: objective.nullish().meta({ title: 'Requests that are fast, %', placeholder: '99' }),
  ignoreErrors: z.boolean().nullish().meta({ title: 'No objective for errors' }),
  ignoreLatency: z.boolean().nullish().meta({ title: 'No objective for latency' }),
});
export type Slo = z.infer<typeof slo>;

export const deployWatch = duration(3 * MINUTE, HOUR);

export const serviceFields = z.strictObject({
  dependsOn: z.array(serviceName).max(200).optional().meta({ title: 'Depends on', prominent: true }),
  public: z.boolean().optional().meta({ title: 'Show on the status page', prominent: true }),
  publicName: line(100).nullish().meta({ title: 'Public name' }),
  group: line(100).nullish().meta({ title: 'Public group' }),
  hosts: z.array(line(253)).max(1000).optional().meta({ title: 'Hosts' }),
  repo: line(200)
    .overwrite((typed) => typed.replace(/^(https?:\/\/|git@)?(www\.)?github\.com[/:]|(\.git)?\/?$/gi, ''))
    .regex(/^[\w.-]+\/[\w.-]+$/, 'must be owner/name')
    .nullish()
    .meta({ title: 'Repository', placeholder: 'acme/api' }),
  deployWatchMs: deployWatch.nullish().meta({ title: 'Watch each deploy for', placeholder: '5m' }),
  slo: slo.nullish().meta({ title: 'Objectives' }),
});
export type ServiceFields = z.infer<typeof serviceFields>;

export const saveService = defineContract({
  name: 'saveService',
  summary: 'Create or change a service; omitted fields stay as they are',
  method: 'PUT',
  path: '/api/v1/services/{name}',
  access: 'write',
  params: z.object({ name: serviceName }),
  body: serviceFields,
  output: z.object({ id: publicId, name: z.string() }),
});

export const listApplicationIds = defineContract({
  name: 'listApplicationIds',
  summary: 'The id under which AI agents know each service',
  method: 'GET',
  path: '/api/v1/application-ids',
  access: 'read',
  output: z.object({
    services: z.array(z.object({ project: owningProject, name: z.string(), applicationId: z.string() })),
  }),
  live: ['services'],
});
