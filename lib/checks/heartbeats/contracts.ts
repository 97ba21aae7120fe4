import { z } from 'zod';
import { publicId, timestamp, word } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

const byId = z.object({ id: publicId });

export const heartbeatFacts = z.object({
  cron: z.string().nullable(),
  timezone: z.string().nullable(),
  graceMs: z.number(),
  lastPingAt: timestamp.nullable().describe('Of the last success or failure'),
  expectedAt: timestamp.nullable().describe('Null while it is paused or has never been pinged'),
  runningSince: timestamp.nullable(),
  hasUrl: z.boolean().describe('A ping URL has been made'),
  hasFileToken: z.boolean().describe('kogut.toml gives it a ping_token'),
});
export type HeartbeatFacts = z.infer<typeof heartbeatFacts>;

export const createPingUrl = defineContract({
  name: 'createPingUrl',
  summary: "Make a heartbeat's ping URL, which is shown only now and ends the one made before",
  method: 'POST',
  path: '/api/v1/checks/{id}/ping-url',
  access: 'write',
  params: byId,
  output: z.object({ url: z.string(), replaced: z.boolean() }),
  created: true,
});

export const pingCheck = defineContract({
  name: 'pingCheck',
  summary: 'Ping a heartbeat by its id; without a body, as a success',
  method: 'POST',
  path: '/api/v1/checks/{id}/ping',
  access: 'ping',
  params: byId,
  body: z
    .strictObject({
      signal: word(['success', 'fail', 'start', 'log']).nullish(),
      exitCode: z.int().min(0).max(255).nullish().describe('In place of signal; 0 is a success'),
      rid: z.guid().toLowerCase().nullish().describe('Pairs a start with its end'),
      output: z.string().nullish().describe('Cut at 10,000 bytes'),
      durationMs: z.number().min(0).max(1e11).nullish(),
    })
    .refine(({ signal, exitCode }) => signal == null || exitCode == null, {
      path: ['exitCode'],
      message: 'cannot be given together with signal',
    }),
});
