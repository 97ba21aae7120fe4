import { createHmac } from 'node:crypto';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import type { ChannelKind } from '../kind';
import { failureOf, postJson } from '../post-json';
import { ENCODED_SECRET_PREFIX, type WebhookFields } from './fields';

const GONE = 410;

function sign(secret: string, content: string): string {
  const key = secret.startsWith(ENCODED_SECRET_PREFIX)
    ? Buffer.from(secret.slice(ENCODED_SECRET_PREFIX.length), 'base64')
    : secret;
  return `v1,${createHmac('sha256', key).update(content).digest('base64')}`;
}

export const webhook: ChannelKind<WebhookFields> = {
  readByPrograms: true,
  destination: ({ url }) => url,

  async send({ id, event, title, lines, link, incident }, { url, secret, allowPrivate }) {
    const body = JSON.stringify({ event, text: [title, ...lines].join('\n'), url: link, incident });
    const timestamp = String(Math.floor(now() / SECOND));
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      ...(secret && { 'webhook-signature': sign(secret, `${id}.${timestamp}.${body}`) }),
    };
    const response = await postJson({ url, headers, body, allowPrivate });
    if (response.status >= 200 && response.status < 300) return;
    // A receiver's bad deploy can answer 302, 401 or 404. Only 410 says that it means it.
    throw failureOf(response, { permanent: response.status === GONE });
  },
};
