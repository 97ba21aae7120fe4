import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { VERSION } from '@/lib/platform/version';
import { DeliveryError } from '../../delivery-error';
import type { Message } from '../../message';
import { expectTaken, fieldsOf, postToChat } from '../call-service';
import { fitLines, fitTitle, joinLines } from '../fit';
import type { ChannelKind } from '../kind';
import type { DiscordFields } from './fields';

const CONTENT_LIMIT = 2000;
const SUPPRESS_EMBEDS = 4;
const UNKNOWN_WEBHOOK = 10015;
const FORUM_NEEDS_THREAD = 220001;

/** Discord blocks an address that keeps calling deleted webhooks. A test tries again. */
const deleted = new Set<string>();

// The colon keeps a URL from becoming a link, inside which the backslashes would show.
const escape = (text: string) => text.replace(/[\\*_~`|[\]<>#@]|:(?=\/)|(?<=^ *)-|(?<=^ *\d+)\./gm, '\\$&');
const escapedLength = (text: string) => escape(text).length;

// Not an embed, of which a notification shows little.
function contentOf(message: Message): string {
  const title = `**${escape(fitTitle(message, 256, escapedLength))}**`;
  const link = message.link && `<${message.link}>`;
  const room = CONTENT_LIMIT - `${title}\n\n${link}`.length;
  return joinLines(title, escape(fitLines(message, room, escapedLength)), link);
}

async function post(url: string, message: Message, threadName?: string): Promise<void> {
  const waiting = new URL(url);
  // Without it, a 204 can hide a lost message.
  waiting.searchParams.set('wait', 'true');
  const answer = await postToChat(
    waiting.href,
    {
      content: contentOf(message),
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
      thread_name: threadName,
    },
    { 'user-agent': `DiscordBot (https://docs.kogut.dev, ${VERSION})` },
  );
  const told = fieldsOf(answer, { code: z.number(), message: z.string(), retry_after: z.number() });
  if (told.code === FORUM_NEEDS_THREAD && !threadName) return post(url, message, fitTitle(message, 100));
  if (told.code === UNKNOWN_WEBHOOK) deleted.add(url);
  expectTaken('Discord', answer, { said: told.message, retryAfterMs: (told.retry_after ?? 0) * SECOND });
}

export const discord: ChannelKind<DiscordFields> = {
  gapMs: 2 * SECOND,
  destination: ({ url }) => url,

  async send(message, { url }) {
    if (message.event === 'test') deleted.delete(url);
    if (deleted.has(url)) throw new DeliveryError('The webhook was deleted in Discord', { permanent: true });
    await post(url, message);
  },
};
