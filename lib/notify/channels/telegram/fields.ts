import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { token } from '../fields';

export const telegramFields = z.strictObject({
  kind: z.literal('telegram').meta({
    title: 'Telegram',
    description: 'Make a bot with @BotFather, which gives you its token, and add the bot to the chat.',
  }),
  secret: token
    .regex(/^[\w:-]*$/, 'must be a bot token, such as 123456:ABC-def')
    .meta({ title: 'Bot token', widget: 'password' }),
  chatId: z
    .preprocess(
      (id: string | number) => (typeof id === 'number' ? String(id) : id),
      line(64).regex(/^(-?\d+|@\w+)$/, 'must be a number, or @name for a public channel'),
    )
    .meta({
      title: 'Chat id',
      placeholder: '-1001234567890',
      description: "The bot's getUpdates shows it once someone has written in the chat.",
    }),
  topic: z
    .int()
    .min(1, 'must be at least 1')
    .nullish()
    .meta({ title: 'Topic id', description: 'In a group with topics' }),
});
export type TelegramFields = z.output<typeof telegramFields>;
