import { z } from 'zod';
import { line, owningProject, publicId, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { HOLD_KINDS, holdInput, REPEATS, SCOPES, WEEKDAYS } from './input';

export const holdRow = z.object({
  project: owningProject,
  id: publicId,
  kind: z.enum(HOLD_KINDS),
  scope: z.enum(SCOPES),
  name: z.string().nullable(),
  starts: timestamp,
  ends: timestamp,
  reason: z.string().nullable(),
  repeat: z.enum(REPEATS).nullable(),
  weekdays: z.array(z.enum(WEEKDAYS)).nullable(),
  timezone: z.string().nullable(),
  until: timestamp.nullable(),
  window: z.object({ starts: timestamp, ends: timestamp }).describe('The open window, or else the next'),
  active: z.boolean(),
  unmatched: z.boolean().describe('No service or host answers to its name, so it covers nothing'),
  managed: z.boolean().describe('Defined in kogut.toml'),
  createdBy: z.string().nullable().describe('Null for those of kogut.toml'),
  createdAt: timestamp,
});
export type HoldRow = z.infer<typeof holdRow>;

export const listHolds = defineContract({
  name: 'listHolds',
  summary: 'Silences and maintenance that are in force or still to come, soonest first',
  method: 'GET',
  path: '/api/v1/holds',
  access: 'read',
  query: z.object({
    service: line(100).optional().describe('Only those that cover this service'),
    host: line(100).optional().describe('Or this host'),
  }),
  output: z.object({ holds: z.array(holdRow) }),
  live: ['holds'],
});

export const listPastMaintenance = defineContract({
  name: 'listPastMaintenance',
  summary: 'The times in a range that were left out of uptime',
  method: 'GET',
  path: '/api/v1/maintenance/history',
  access: 'read',
  query: rangeQuery.extend({
    service: line(100).optional().describe('By default, only maintenance of everything'),
    host: line(100).optional(),
  }),
  output: z.object({ windows: z.array(timeRange.extend({ reason: z.string().nullable() })) }),
  live: ['holds'],
});

const byId = z.object({ id: publicId });

function writesOf(name: string, noun: string, path: string) {
  const one = { path: `${path}/{id}`, access: 'write', params: byId } as const;
  return {
    create: defineContract({
      name: `create${name}`,
      summary: `Add a ${noun}`,
      method: 'POST',
      path,
      access: 'write',
      body: holdInput,
      output: byId,
      created: true,
    }),
    update: defineContract({
      ...one,
      name: `update${name}`,
      summary: `Change a ${noun}`,
      method: 'PUT',
      body: holdInput,
    }),
    end: defineContract({
      ...one,
      name: `end${name}`,
      summary: `End a ${noun} now; its later repeats stay`,
      method: 'POST',
      path: `${one.path}/end`,
    }),
    remove: defineContract({ ...one, name: `delete${name}`, summary: `Delete a ${noun}`, method: 'DELETE' }),
  };
}

export const holdWrites = {
  silence: writesOf('Silence', 'silence', '/api/v1/silences'),
  maintenance: writesOf('Maintenance', 'maintenance window', '/api/v1/maintenance'),
};
