import { z } from 'zod';
import { toneOf, type Message } from '../../message';
import { expectTaken, fieldsOf, postToChat } from '../call-service';
import { WORD_JOINER } from '../escape';
import { fitLines, fitTitle, LINK_LABEL } from '../fit';
import type { ChannelKind } from '../kind';
import type { TeamsFields } from './fields';

const COLORS = { critical: 'Attention', warning: 'Warning', resolved: 'Good', test: 'Default' };
/** Half of the 28 KB is left for the title, the link and what the workflow adds. */
const LINES_BYTES = 14_000;

// A TextRun, unlike a TextBlock, reads no Markdown; it does read {{DATE(…)}}.
function paragraph(text: string, style = {}) {
  const inlines = [{ type: 'TextRun', text: text.replace(/\{(?=\{)/g, `{${WORD_JOINER}`), ...style }];
  return { type: 'RichTextBlock', spacing: 'Small', inlines };
}

const paragraphs = (text: string) => text.split('\n').flatMap((line) => (line ? paragraph(line) : []));
const cardBytes = (text: string) =>
  Math.max(text.length, Buffer.byteLength(JSON.stringify(paragraphs(text))));

function cardOf(message: Message, title: string) {
  return {
    type: 'AdaptiveCard',
    version: '1.2',
    fallbackText: title,
    body: [
      paragraph(title, { weight: 'Bolder', size: 'Medium', color: COLORS[toneOf(message)] }),
      ...paragraphs(fitLines(message, LINES_BYTES, cardBytes)),
    ],
    actions: message.link ? [{ type: 'Action.OpenUrl', title: LINK_LABEL, url: message.link }] : [],
  };
}

export const teams: ChannelKind<TeamsFields> = {
  gapMs: 250,
  destination: ({ url }) => url,

  async send(message, { url }) {
    const title = fitTitle(message, 250);
    const answer = await postToChat(url, {
      type: 'message',
      summary: title,
      attachments: [
        { contentType: 'application/vnd.microsoft.card.adaptive', content: cardOf(message, title) },
      ],
    });
    const { error } = fieldsOf(answer, { error: z.object({ message: z.string() }) });
    expectTaken('Teams', answer, { said: error?.message });
  },
};
