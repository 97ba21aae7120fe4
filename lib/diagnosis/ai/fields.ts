import { z } from 'zod';
import { serverUrl } from '@/lib/notify/channels/fields';
import { line } from '@/lib/platform/fields';

export const provider = z.enum(['anthropic', 'openai-compatible']);

/** `[ai]` in kogut.toml. */
export const aiTable = z
  .strictObject({
    provider: provider.describe('The Messages API, or chat completions'),
    model: line(200).describe('As the provider names it'),
    apiKey: line(2000)
      .regex(/^[!-~]*$/, 'must be ASCII letters, digits and signs, without spaces')
      .optional()
      .describe('A local model may need none'),
    url: serverUrl.optional().describe('The base URL or the whole endpoint. Required for openai-compatible'),
    allowPrivate: z.boolean().default(false).describe('Lets url be a private address, as the worker sees it'),
  })
  .refine((table) => table.provider === 'anthropic' || table.url !== undefined, {
    path: ['url'],
    message: 'is required for an OpenAI-compatible endpoint, such as "https://api.openai.com/v1"',
  })
  .refine(
    (table) => table.url !== undefined || table.provider !== 'anthropic' || table.apiKey !== undefined,
    {
      path: ['apiKey'],
      message: 'is required for Anthropic',
    },
  );
export type Model = z.output<typeof aiTable>;
