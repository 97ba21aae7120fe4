import { z } from 'zod';
import { expectTaken, fieldsOf } from '../call-service';
import { escapeEntities, htmlLink } from '../escape';
import { fitLines, fitTitle, joinLines, jsonBytes } from '../fit';
import type { ChannelKind } from '../kind';
import { postJson } from '../post-json';
import type { MatrixFields } from './fields';

/** The lines go twice into an event of at most 65,536 bytes. */
const LINES_BYTES = 20_000;

const html = (text: string) => escapeEntities(text).replaceAll('\n', '<br>');

export const matrix: ChannelKind<MatrixFields> = {
  destination: ({ url, room }) => `${url} ${room}`,
  secretGoesTo: ({ url }) => url,

  async send(message, { url, secret, room, allowPrivate }) {
    const title = fitTitle(message, 250);
    const lines = fitLines(message, LINES_BYTES, (text) => jsonBytes(html(text)));
    // The message's id as the transaction's lets the homeserver drop a repeat.
    const path = `rooms/${encodeURIComponent(room)}/send/m.room.message/${encodeURIComponent(message.id)}`;
    const answer = await postJson({
      url: `${url.replace(/\/+$/, '')}/_matrix/client/v3/${path}`,
      method: 'PUT',
      headers: { authorization: `Bearer ${secret}` },
      body: JSON.stringify({
        msgtype: 'm.text',
        body: joinLines(title, lines, message.link),
        format: 'org.matrix.custom.html',
        formatted_body: [`<b>${html(title)}</b>`, html(lines), htmlLink(message.link)]
          .filter(Boolean)
          .join('<br>'),
        'm.mentions': {},
      }),
      allowPrivate,
    });
    const told = fieldsOf(answer, { error: z.string(), retry_after_ms: z.number() });
    expectTaken('Matrix', answer, {
      said: told.error,
      retryAfterMs: answer.headers['retry-after'] ? 0 : told.retry_after_ms,
    });
  },
};
