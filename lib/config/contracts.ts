import { z } from 'zod';
import { timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

export const configError = z.object({
  file: z.string(),
  line: z.number().nullable(),
  key: z.string().nullable(),
  message: z.string().describe('The whole fault in one sentence, with its line and key'),
  since: timestamp,
});
export type ConfigError = z.infer<typeof configError>;

export const getConfigStatus = defineContract({
  name: 'getConfigStatus',
  summary: 'What is wrong with kogut.toml, or null',
  method: 'GET',
  path: '/api/v1/config/status',
  access: 'read',
  output: configError.nullable(),
  live: ['config'],
});

export const getConfigSchema = defineContract({
  name: 'getConfigSchema',
  summary: 'The JSON Schema of kogut.toml, for editors',
  method: 'GET',
  path: '/api/v1/config/schema.json',
  access: 'anyone',
  output: z.record(z.string(), z.unknown()),
});
