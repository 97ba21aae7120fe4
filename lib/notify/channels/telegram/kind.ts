import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import type { Message } from '../../message';
import { expectTaken, fieldsOf, postToService } from '../call-service';
import { defuseMentions, escapeEntities } from '../escape';
import { fitLines, fitTitle, joinLines } from '../fit';
import type { ChannelKind } from '../kind';
import type { TelegramFields } from './fields';

const BOT_API = { variable: 'KOGUT_TELEGRAM_URL', base: 'https://api.telegram.org' };
/** Counted after the markup is parsed. */
const TEXT_LIMIT = 4096;

const shownLength = (text: string) => defuseMentions(text).length;
const escape = (text: string) => escapeEntities(defuseMentions(text));

function textOf(message: Message): string {
  const title = fitTitle(message, 256, shownLength);
  const room = TEXT_LIMIT - shownLength(`${title}\n\n${message.link}`);
  const lines = fitLines(message, room, shownLength);
  // The bare URL, since Telegram drops an anchor to a host such as localhost without a trace.
  return joinLines(`<b>${escape(title)}</b>`, escape(lines), escapeEntities(message.link));
}

async function post(message: Message, { secret, chatId, topic }: TelegramFields) {
  const answer = await postToService(BOT_API, `/bot${secret.replace(/^bot(?=\d)/, '')}/sendMessage`, {
    body: JSON.stringify({
      chat_id: chatId,
      message_thread_id: topic ?? undefined,
      text: textOf(message),
      parse_mode: 'HTML',
      link_preview_options: { is_disabled: true },
    }),
  });
  const parameters = z.object({ retry_after: z.number(), migrate_to_chat_id: z.number() }).partial();
  return { answer, ...fieldsOf(answer, { ok: z.boolean(), description: z.string(), parameters }) };
}

export const telegram: ChannelKind<TelegramFields> = {
  gapMs: 3 * SECOND,
  destination: ({ chatId, topic }) => `${chatId} ${topic ?? ''}`,
  secretGoesTo: () => 'Telegram',

  async send(message, settings) {
    const first = await post(message, settings);
    // A group gets a new id when it grows into a supergroup.
    const movedTo = first.parameters?.migrate_to_chat_id;
    const { answer, ok, description, parameters } = movedTo
      ? await post(message, { ...settings, chatId: String(movedTo) })
      : first;
    expectTaken('Telegram', answer, {
      taken: ok,
      said: description,
      retryAfterMs: (parameters?.retry_after ?? 0) * SECOND,
    });
  },
};
