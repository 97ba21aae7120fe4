import { z } from 'zod';
import { defineContract } from '../operations/contract';

export const getHealth = defineContract({
  name: 'getHealth',
  summary: '`ok`, or 503 with the reason in plain text when the database or the worker is gone',
  method: 'GET',
  path: '/healthz',
  access: 'anyone',
  produces: 'text/plain',
});

export const getMetrics = defineContract({
  name: 'getMetrics',
  summary: 'Prometheus metrics about kogut itself',
  method: 'GET',
  path: '/metrics',
  access: 'read',
  produces: 'text/plain',
});

export const streamUpdates = defineContract({
  name: 'streamUpdates',
  summary: 'Server-sent events that name the resources to fetch again',
  method: 'GET',
  path: '/api/v1/stream',
  access: 'read',
  produces: 'text/event-stream',
});

export const getOpenApi = defineContract({
  name: 'getOpenApi',
  summary: 'This API as an OpenAPI 3.1 document',
  method: 'GET',
  path: '/api/v1/openapi.json',
  access: 'anyone',
  output: z.record(z.string(), z.unknown()),
});
