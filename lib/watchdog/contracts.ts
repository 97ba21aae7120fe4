import { z } from 'zod';
import { serverUrl, urlField } from '@/lib/notify/channels/fields';
import { timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { edgeToken } from './fields';

const watchdogRow = z.object({
  address: z.string().describe("The edge's URL, or the heartbeat URL's host"),
  managed: z.boolean().describe('Defined in kogut.toml'),
  lastSentAt: timestamp.nullable().describe('The last call that succeeded'),
  lastError: z.string().nullable().describe('Stays set until a call succeeds'),
  lastErrorAt: timestamp.nullable(),
});
export type WatchdogRow = z.infer<typeof watchdogRow>;

export const getWatchdog = defineContract({
  name: 'getWatchdog',
  summary: 'kogut edge and the heartbeat URL, and how the last call to each went',
  method: 'GET',
  path: '/api/v1/watchdog',
  access: 'read',
  output: z.object({ edge: watchdogRow.nullable(), heartbeat: watchdogRow.nullable() }),
  live: ['watchdog'],
});

export const setEdge = defineContract({
  name: 'setEdge',
  summary: 'Set kogut edge; a null token keeps the stored one while the URL stays',
  method: 'PUT',
  path: '/api/v1/watchdog/edge',
  access: 'write',
  instanceWide: true,
  body: z.strictObject({
    url: serverUrl.meta({ title: 'URL of the edge', placeholder: 'http://edge.acme.test:3100' }),
    token: edgeToken.nullish().meta({ title: 'Token', widget: 'password', prominent: true }),
  }),
});

export const deleteEdge = defineContract({
  name: 'deleteEdge',
  summary: 'Stop calling kogut edge',
  method: 'DELETE',
  path: '/api/v1/watchdog/edge',
  access: 'write',
  instanceWide: true,
});

export const setHeartbeatUrl = defineContract({
  name: 'setHeartbeatUrl',
  summary: 'Set the URL that kogut calls while its checks run',
  method: 'PUT',
  path: '/api/v1/watchdog/heartbeat-url',
  access: 'write',
  instanceWide: true,
  body: z.strictObject({ url: urlField.meta({ title: 'URL', placeholder: 'https://ping.acme.test/abc' }) }),
});

export const deleteHeartbeatUrl = defineContract({
  name: 'deleteHeartbeatUrl',
  summary: 'Stop calling the heartbeat URL',
  method: 'DELETE',
  path: '/api/v1/watchdog/heartbeat-url',
  access: 'write',
  instanceWide: true,
});

export const getWarnings = defineContract({
  name: 'getWarnings',
  summary: 'What could keep alerts from arriving',
  method: 'GET',
  path: '/api/v1/warnings',
  access: 'read',
  output: z.object({
    sharedHost: z
      .string()
      .nullable()
      .describe("A watched host that is kogut's own, while nothing watches kogut"),
    channels: z.number().describe("The number of the project's notification channels"),
    untrustedProxy: z
      .object({ address: z.string(), sharePercent: z.number() })
      .nullable()
      .describe('A private proxy that is not trusted, though nearly all page views come through it'),
  }),
  live: ['settings', 'watchdog', 'hosts'],
});
