import { z } from 'zod';
import { timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { provider } from './fields';

export const lastCalls = z.object({
  lastSuccessAt: timestamp.nullable(),
  lastError: z.string().nullable().describe('Stays set until a call succeeds'),
  lastErrorAt: timestamp.nullable(),
});

export const getAi = defineContract({
  name: 'getAi',
  summary: 'The model that rewords diagnoses, and how the last call to it went',
  method: 'GET',
  path: '/api/v1/ai',
  access: 'read',
  output: z.object({
    ai: lastCalls
      .extend({ provider, model: z.string(), host: z.string() })
      .nullable()
      .describe('Null without `[ai]`'),
  }),
  live: ['settings'],
});
