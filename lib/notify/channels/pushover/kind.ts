import { z } from 'zod';
import { SECOND } from '@/lib/platform/duration';
import { asDeliveryError } from '../../delivery-error';
import { subjectOf, toneOf, type Message } from '../../message';
import { expectTaken, fieldsOf, postToService } from '../call-service';
import { fitLines, fitTitle, joinLines, LINK_LABEL } from '../fit';
import type { ChannelKind } from '../kind';
import type { PushoverFields } from './fields';

const API = { variable: 'KOGUT_PUSHOVER_URL', base: 'https://api.pushover.net' };
const MESSAGE_LIMIT = 1024;
const URL_LIMIT = 512;

const tagOf = (message: Message) => `kogut-${subjectOf(message).replace(/[^\w-]/g, '-')}`;

async function post(path: string, form: Record<string, string>): Promise<void> {
  const answer = await postToService(API, path, {
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams(form).toString(),
  });
  const { status, errors } = fieldsOf(answer, { status: z.number(), errors: z.array(z.string()) });
  expectTaken('Pushover', answer, {
    taken: status === 1,
    said: errors?.join('; '),
    // Even a 429, which here says that the month's quota is spent.
    permanent: answer.status >= 400 && answer.status < 500,
    retryAfterMs: 5 * SECOND,
  });
}

function urgencyOf(message: Message, { emergency }: PushoverFields): Record<string, string> {
  if (toneOf(message) !== 'critical') return { priority: '0' };
  if (!emergency || message.event === 'incident.reminder') return { priority: '1' };
  return { priority: '2', retry: '60', expire: '10800', tags: tagOf(message) };
}

async function stopRepeating(message: Message, token: string): Promise<void> {
  try {
    await post(`/1/receipts/cancel_by_tag/${tagOf(message)}.json`, { token });
  } catch (error) {
    // A refusal must not cost the news of the recovery.
    if (!asDeliveryError(error).permanent) throw error;
  }
}

export const pushover: ChannelKind<PushoverFields> = {
  gapMs: 500,
  destination: ({ user }) => user,
  secretGoesTo: () => 'Pushover',

  async send(message, settings) {
    const { link } = message;
    if (settings.emergency && toneOf(message) === 'resolved') await stopRepeating(message, settings.secret);
    const title = fitTitle(message, 250);
    const longLink = link.length > URL_LIMIT ? link : '';
    await post('/1/messages.json', {
      token: settings.secret,
      user: settings.user,
      title,
      message: joinLines(fitLines(message, MESSAGE_LIMIT - longLink.length - 1), longLink) || title,
      ...(link && !longLink && { url: link, url_title: LINK_LABEL }),
      ...urgencyOf(message, settings),
    });
  },
};
