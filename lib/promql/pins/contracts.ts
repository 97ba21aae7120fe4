import { z } from 'zod';
import { line, owningProject, publicId } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { serviceName } from '@/lib/services/contracts';
import { promqlText } from '../contracts';

export const MOST_PINS = 12;

export const pinFields = z.strictObject({
  title: line(60).meta({ title: 'Title', placeholder: 'Jobs waiting' }),
  query: promqlText.meta({ title: 'Query', widget: 'textarea' }),
  unit: line(20).nullish().meta({
    title: 'Unit',
    description: 'bytes, bytes/s, seconds, ratio, percent or any word. Guessed from the query when empty.',
    prominent: true,
  }),
});
export type PinFields = z.infer<typeof pinFields>;

const pinRow = z.object({
  project: owningProject,
  id: publicId,
  service: z.string(),
  title: z.string(),
  query: z.string(),
  unit: z.string().nullable(),
  managed: z.boolean().describe('Whether kogut.toml owns it'),
});
export type PinRow = z.infer<typeof pinRow>;

const byId = z.object({ id: line(100) });

export const listPins = defineContract({
  name: 'listPins',
  summary: 'Queries that are pinned to services, in the order of their pages',
  method: 'GET',
  path: '/api/v1/pins',
  access: 'read',
  query: z.object({ service: line(100).optional() }),
  output: z.object({ pins: z.array(pinRow) }),
  live: ['pins'],
});

export const addPin = defineContract({
  name: 'addPin',
  summary: "Pin a query to a service's page; a missing service is created",
  method: 'POST',
  path: '/api/v1/pins',
  access: 'write',
  body: pinFields.extend({ service: serviceName.meta({ title: 'Service' }) }),
  output: pinRow,
  created: true,
});

export const changePin = defineContract({
  name: 'changePin',
  summary: 'Change a pinned query; omitted fields stay',
  method: 'PUT',
  path: '/api/v1/pins/{id}',
  access: 'write',
  params: byId,
  body: pinFields.partial(),
  output: pinRow,
});

export const removePin = defineContract({
  name: 'removePin',
  summary: "Take a query off its service's page",
  method: 'DELETE',
  path: '/api/v1/pins/{id}',
  access: 'write',
  params: byId,
});
