import { SECOND } from '@/lib/platform/duration';
import { expectTaken, postToChat } from '../call-service';
import { defuseMentions, escapeEntities } from '../escape';
import { fitLines, fitTitle, joinLines, LINK_LABEL } from '../fit';
import type { ChannelKind } from '../kind';
import type { SlackFields } from './fields';

const escapedLength = (text: string) => escapeEntities(text).length;
// Slack's markup has no escape for * or _, so users' text goes only where none is read.
const plain = (text: string) => ({ type: 'plain_text', text: escapeEntities(text), emoji: false });

export const slack: ChannelKind<SlackFields> = {
  gapMs: SECOND,
  destination: ({ url }) => url,

  async send(message, { url }) {
    const title = fitTitle(message, 150, escapedLength);
    const lines = fitLines(message, 3000, escapedLength);
    const link = escapeEntities(message.link);
    const answer = await postToChat(url, {
      // What a notification shows.
      text: joinLines(defuseMentions(escapeEntities(joinLines(title, lines))), link),
      mrkdwn: false,
      blocks: [
        { type: 'header', text: plain(title) },
        lines && { type: 'section', text: plain(lines) },
        link && {
          type: 'section',
          text: { type: 'mrkdwn', text: `<${link}|${LINK_LABEL}>`, verbatim: true },
        },
      ].filter(Boolean),
      unfurl_links: false,
      unfurl_media: false,
    });
    const said = /^\w{1,80}$/.exec(answer.body.trim())?.[0];
    expectTaken('Slack', answer, { said, taken: said === undefined || said === 'ok' });
  },
};
