import { z } from 'zod';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { toneOf } from '../../message';
import { expectTaken, fieldsOf } from '../call-service';
import { fitLines, fitTitle, joinLines, jsonBytes } from '../fit';
import type { ChannelKind } from '../kind';
import { postJson } from '../post-json';
import type { NtfyFields } from './fields';

const PRIORITIES = { critical: 5, warning: 3, resolved: 3, test: 3 };
/** From 4,096 bytes on, a message becomes an attachment. */
const MESSAGE_BYTES = 4000;
const DAILY_QUOTA = 42908;

function authorization({ username, secret }: NtfyFields): Record<string, string> {
  if (!secret) return {};
  const basic = Buffer.from(`${username}:${secret}`).toString('base64');
  return { authorization: username ? `Basic ${basic}` : `Bearer ${secret}` };
}

export const ntfy: ChannelKind<NtfyFields> = {
  destination: ({ url }) => url,

  async send(message, settings) {
    const { link } = message;
    const url = settings.url.replace(/\/$/, '');
    const topicAt = url.lastIndexOf('/') + 1;
    const title = fitTitle(message, 250);
    const answer = await postJson({
      url: url.slice(0, topicAt),
      headers: authorization(settings),
      body: JSON.stringify({
        topic: url.slice(topicAt),
        title,
        message: joinLines(fitLines(message, MESSAGE_BYTES - jsonBytes(link), jsonBytes), link) || title,
        priority: PRIORITIES[toneOf(message)],
        click: link || undefined,
      }),
      allowPrivate: settings.allowPrivate,
    });
    const { code, error } = fieldsOf(answer, { code: z.number(), error: z.string() });
    // It sends no Retry-After.
    const waitMs = code === DAILY_QUOTA ? 15 * MINUTE : 5 * SECOND;
    expectTaken('ntfy', answer, { said: error, retryAfterMs: answer.status === 429 ? waitMs : 0 });
  },
};
