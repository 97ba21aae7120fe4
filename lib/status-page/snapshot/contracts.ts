import { z } from 'zod';
import { timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { IMPACTS, PUBLIC_STATES, STAGES } from '../bulletins/fields';

const state = z.enum(PUBLIC_STATES);
const uptime = z.number().nullable().describe('In percent; null without runs');

const day = z.object({
  date: z.string().describe('In UTC, such as 2027-01-31'),
  state,
  uptime,
  incident: z.boolean(),
});
export type PublicDay = z.infer<typeof day>;

const service = z.object({
  name: z.string(),
  slug: z.string(),
  group: z.string().nullable(),
  state,
  uptime,
  days: z.array(day).describe('The last 90, oldest first'),
});
export type ShownService = z.infer<typeof service>;

const incident = z.object({
  id: z.string(),
  url: z.string(),
  title: z.string(),
  impact: z.enum(IMPACTS),
  status: z.enum(STAGES),
  startedAt: timestamp,
  resolvedAt: timestamp.nullable(),
  services: z.array(z.string()),
  updates: z
    .array(
      z.object({ status: z.enum(STAGES), text: z.string(), at: timestamp, editedAt: timestamp.nullable() }),
    )
    .describe('Newest first'),
});
export type ShownIncident = z.infer<typeof incident>;

const maintenance = z.object({
  title: z.string(),
  starts: timestamp,
  ends: timestamp,
  running: z.boolean(),
  services: z.array(z.string()),
});
export type ShownMaintenance = z.infer<typeof maintenance>;

const publicStatus = z.object({
  title: z.string(),
  url: z.string(),
  state,
  verdict: z.string(),
  updatedAt: timestamp,
  stale: z.boolean().describe('The database does not answer, so this is what was known at `updatedAt`'),
  monitoring: z.boolean().describe('Whether a worker is running'),
  services: z.array(service),
  incidents: z.array(incident).describe('Open ones, then those of the last 90 days'),
  maintenance: z.array(maintenance).describe('Running and planned, soonest first'),
});
/** All that the public may know. Every page, feed and badge is drawn from this alone. */
export type PublicStatus = z.infer<typeof publicStatus>;

export const getStatusPreview = defineContract({
  name: 'getStatusPreview',
  summary: 'The status page as JSON',
  method: 'GET',
  path: '/api/v1/status-preview',
  access: 'read',
  output: publicStatus,
  live: ['bulletins', 'settings', 'services'],
});
