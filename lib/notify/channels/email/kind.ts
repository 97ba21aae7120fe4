import { log } from '@/lib/platform/log';
import { DeliveryError } from '../../delivery-error';
import { subjectOf, toneOf, type Message } from '../../message';
import { escapeEntities, htmlLink } from '../escape';
import { fitLine, fitLines, fitTitle } from '../fit';
import type { ChannelKind } from '../kind';
import type { EmailFields } from './fields';
import { literalSubject, mailId } from './headers';
import { endpointOf, sendMail } from './send-mail';

const COLORS = { critical: '#c62828', warning: '#b26a00', resolved: '#2e7d32', test: '#757575' };

function htmlOf(message: Message, title: string, lines: string): string {
  return `<div style="font:15px/1.5 system-ui,sans-serif;border-left:4px solid ${COLORS[toneOf(message)]};padding-left:16px">
<h1 style="font-size:18px">${escapeEntities(title)}</h1>
<p>${escapeEntities(lines).replaceAll('\n', '<br>\n')}</p>
<p>${htmlLink(message.link)}</p>
</div>`;
}

export const email: ChannelKind<EmailFields> = {
  destination: ({ to }) => [...to].sort().join(),
  secretGoesTo(settings) {
    const { host, port } = endpointOf(settings);
    return JSON.stringify([host, port, settings.username, settings.ca]);
  },

  async send(message, settings) {
    const title = fitLine(message.title, 500);
    const lines = fitLines(message, 50_000);
    // No mail has this id, so that the thread holds whichever of them arrives first.
    const thread = mailId(`thread.${subjectOf(message)}`);
    const refusals = await sendMail(settings, {
      to: settings.to,
      subject: literalSubject(fitTitle(message, 200)),
      text: [title, lines, message.link].filter(Boolean).join('\n\n'),
      html: htmlOf(message, title, lines),
      messageId: mailId(message.id),
      inReplyTo: thread,
      references: thread,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    if (refusals.length === 0) return;
    if (message.event === 'test')
      throw new DeliveryError(`Some recipients were refused: ${refusals.join('; ')}`);
    // Trying again would repeat the mail to those who have it.
    log.warn({ messageId: message.id, refused: refusals.length }, 'a mail server refused some recipients');
  },
};
