import { z } from 'zod';
import { trackerBody } from '@/lib/analytics/collect/fields';
import type { Described } from '@/lib/platform/operations/openapi';

const token = z.string().describe("The heartbeat's token");
const rid = z.uuid().optional().describe('Pairs the start of a run with its end');
const BUSY = { 503: 'kogut is at capacity or lacks its database; wait for Retry-After seconds' };

const ping = {
  method: 'POST',
  access: 'address',
  query: z.object({ rid }),
  consumes: ['text/plain'],
  answers: { 200: 'OK', 400: 'The exit code or `rid` cannot be read', 404: 'No such heartbeat', ...BUSY },
} satisfies Partial<Described>;

const INTAKE_REFUSALS = {
  400: 'The body cannot be read',
  401: 'The token is missing or not valid',
  403: 'The token has another scope',
  413: 'The body is over the limit',
  415: 'The content type or the encoding is not one that kogut reads',
  ...BUSY,
};

const otlp = (name: string, signal: string): Described => ({
  name,
  summary: `Send ${signal} over OTLP/HTTP, plain or gzipped`,
  method: 'POST',
  path: `/v1/${signal}`,
  access: 'intake',
  consumes: ['application/json', 'application/x-protobuf'],
  answers: { 200: 'Committed; `partialSuccess` counts what was left out', ...INTAKE_REFUSALS },
});

/** Hot routes have no contract, so the OpenAPI document learns of them here. */
export const HOT_ROUTES: Described[] = [
  {
    ...ping,
    name: 'pingByToken',
    summary: 'Say that a job succeeded, by any method. The body is kept as its output',
    path: '/ping/{token}',
    params: z.object({ token }),
  },
  {
    ...ping,
    name: 'signalByToken',
    summary: 'Say that a job started, failed, logged something or exited, by any method',
    path: '/ping/{token}/{signal}',
    params: z.object({
      token,
      signal: z.string().describe('`start`, `fail`, `log`, or an exit code from 0 to 255'),
    }),
  },
  {
    name: 'pushAsKuma',
    summary: "Ping a heartbeat as one of Uptime Kuma's push monitors, by any method",
    method: 'GET',
    path: '/api/push/{token}',
    access: 'address',
    params: z.object({ token }),
    query: z.object({
      status: z.string().optional().describe('Anything but `up` is a failure'),
      msg: z.string().optional().describe('Kept as the output'),
      ping: z.number().optional().describe('How long the job took, in milliseconds'),
    }),
    answers: { 200: '`{"ok":true}`', 404: 'No such heartbeat, or it is paused', ...BUSY },
  },
  {
    name: 'pushAsGatus',
    summary: "Ping a heartbeat that was imported from one of Gatus's external endpoints",
    method: 'POST',
    path: '/api/v1/endpoints/{key}/external',
    access: 'gatus',
    params: z.object({ key: z.string().describe('`group_name`, as in Gatus') }),
    query: z.object({
      success: z.boolean(),
      error: z.string().optional().describe('Kept as the output of a failure'),
      duration: z.string().optional().describe('How long the job took, such as `10s`'),
    }),
    answers: {
      200: 'Taken',
      400: '`success` or `duration` cannot be read',
      401: 'No heartbeat has this key and token',
      ...BUSY,
    },
  },
  {
    name: 'trackEvent',
    summary: "Record a page view, an event, a script error or web vitals. Bots, curl among them, don't count",
    method: 'POST',
    path: '/e',
    access: 'anyone',
    body: trackerBody,
    answers: {
      202: 'Committed, or passed over with the cause in `ignored`',
      400: 'The body is not JSON',
      404: '`site` is not a site',
      413: 'The body is over 8 KiB',
      422: 'A field of the body is not valid',
      429: 'The address is over its limit',
      ...BUSY,
    },
  },
  otlp('exportTraces', 'traces'),
  otlp('exportLogs', 'logs'),
  otlp('exportMetrics', 'metrics'),
  {
    name: 'remoteWrite',
    summary: 'Send samples by Prometheus remote write 1.0, compressed with snappy',
    method: 'POST',
    path: '/prometheus/api/v1/write',
    access: 'intake',
    consumes: ['application/x-protobuf'],
    answers: { 204: 'Committed', ...INTAKE_REFUSALS },
  },
];
