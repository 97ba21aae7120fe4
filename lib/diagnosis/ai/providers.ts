import { z } from 'zod';
import type { Model } from './fields';

const ANTHROPIC_URL = 'https://api.anthropic.com';
/** Models that think first spend these on that too. */
const MOST_TOKENS = 2000;

interface Provider {
  headers: (apiKey: string | undefined) => Record<string, string>;
  body: (model: string, instructions: string, data: string) => object;
  /** Reads the text out of an answer. */
  text: z.ZodType<string>;
}

export const PROVIDERS: Record<Model['provider'], Provider> = {
  anthropic: {
    headers: (apiKey) => ({ 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
    body: (model, system, content) => ({
      model,
      max_tokens: MOST_TOKENS,
      system,
      messages: [{ role: 'user', content }],
    }),
    text: z
      .object({
        content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
        stop_reason: z.string().nullish(),
      })
      .refine((answer) => answer.stop_reason !== 'refusal')
      .transform(({ content }) =>
        content.map(({ type, text = '' }) => (type === 'text' ? text : '')).join(''),
      ),
  },
  'openai-compatible': {
    headers: (apiKey) => ({ ...(apiKey && { authorization: `Bearer ${apiKey}` }) }),
    // No token limit: some endpoints refuse `max_tokens`, and others `max_completion_tokens`.
    body: (model, instructions, data) => ({
      model,
      messages: [
        { role: 'system', content: instructions },
        { role: 'user', content: data },
      ],
    }),
    text: z
      .object({ choices: z.array(z.object({ message: z.object({ content: z.string() }) })) })
      .transform(({ choices }) => choices[0]?.message.content ?? ''),
  },
};

/** `url` may be the base, as providers give it, or the whole endpoint. */
export function endpointOf({ provider, url = ANTHROPIC_URL }: Model): URL {
  const endpoint = new URL(url);
  const base = endpoint.pathname.replace(/\/+$/, '');
  endpoint.pathname =
    provider === 'anthropic'
      ? `${base.replace(/\/v1(\/messages)?$/, '')}/v1/messages`
      : `${base.replace(/\/chat\/completions$/, '') || '/v1'}/chat/completions`;
  return endpoint;
}
