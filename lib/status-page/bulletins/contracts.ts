import { z } from 'zod';
import { line, owningProject, publicId, text, timestamp, word } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { serviceName } from '@/lib/services/contracts';
import { IMPACTS, PUBLIC_STATES, STAGES } from './fields';

const PATH = '/api/v1/status-page/incidents';

const publicText = text(5000).meta({ title: 'Public message', widget: 'textarea' });

export const bulletinFields = z.strictObject({
  title: line(200).meta({ title: 'Public title' }),
  impact: word(IMPACTS),
  services: z.array(serviceName).max(1000).describe('Public services, by their own names'),
});

export const updateFields = z.strictObject({
  status: word(STAGES),
  text: publicText,
  notify: z.boolean().default(true).meta({ title: 'Email the subscribers', prominent: true }),
  incident: line(100).optional().describe('The id of a private incident whose timeline should record this'),
});
export type UpdateFields = z.output<typeof updateFields>;

export const declaration = bulletinFields.extend({
  ...updateFields.shape,
  services: bulletinFields.shape.services.default([]),
  status: word(STAGES).default('investigating'),
});

export const correction = z.strictObject({ text: publicText });

const bulletin = z.object({
  project: owningProject,
  id: publicId,
  title: z.string(),
  impact: z.enum(IMPACTS),
  status: z.enum(STAGES),
  automatic: z.boolean().describe('Opened by the worker'),
  startedAt: timestamp,
  resolvedAt: timestamp.nullable(),
  services: z.array(z.object({ id: publicId, name: z.string().describe('The public name') })),
  updates: z
    .array(
      z.object({
        id: publicId,
        status: z.enum(STAGES),
        text: z.string(),
        at: timestamp,
        editedAt: timestamp.nullable(),
      }),
    )
    .describe('Newest first'),
});
export type BulletinView = z.infer<typeof bulletin>;

const publishedService = z.object({
  project: owningProject,
  id: publicId,
  name: z.string(),
  publicName: z.string(),
  group: z.string().nullable(),
  slug: z.string().describe("Part of its badges' addresses"),
  state: z.enum(PUBLIC_STATES),
  managed: z.boolean().describe('Defined in kogut.toml'),
});
export type PublishedService = z.infer<typeof publishedService>;

const byId = z.object({ id: publicId });

export const listPublishedServices = defineContract({
  name: 'listPublishedServices',
  summary: "The project's services on the status page",
  method: 'GET',
  path: '/api/v1/status-page/services',
  access: 'read',
  output: z.object({ services: z.array(publishedService) }),
  live: ['services', 'incidents', 'holds', 'bulletins'],
});

export const listBulletins = defineContract({
  name: 'listBulletins',
  summary: "The project's public incidents: open ones, then the latest, at most 200",
  method: 'GET',
  path: PATH,
  access: 'read',
  output: z.object({ incidents: z.array(bulletin) }),
  live: ['bulletins', 'services'],
});

export const declareBulletin = defineContract({
  name: 'declareBulletin',
  summary: 'Declare a public incident, with its first update',
  method: 'POST',
  path: PATH,
  access: 'write',
  body: declaration,
  output: byId,
  created: true,
});

export const changeBulletin = defineContract({
  name: 'changeBulletin',
  summary: 'Correct a public incident; omitted fields stay as they are',
  method: 'PUT',
  path: `${PATH}/{id}`,
  access: 'write',
  params: byId,
  body: bulletinFields.partial(),
});

export const deleteBulletin = defineContract({
  name: 'deleteBulletin',
  summary: 'Take a public incident off the status page',
  method: 'DELETE',
  path: `${PATH}/{id}`,
  access: 'write',
  params: byId,
});

export const postBulletinUpdate = defineContract({
  name: 'postBulletinUpdate',
  summary: 'Post a public update',
  method: 'POST',
  path: `${PATH}/{id}/updates`,
  access: 'write',
  params: byId,
  body: updateFields,
  output: byId,
  created: true,
});

export const correctBulletinUpdate = defineContract({
  name: 'correctBulletinUpdate',
  summary: "Correct a public update's text, which mails nobody",
  method: 'PUT',
  path: `${PATH}/updates/{id}`,
  access: 'write',
  params: byId,
  body: correction,
});
