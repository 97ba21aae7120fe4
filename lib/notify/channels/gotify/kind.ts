import { z } from 'zod';
import { toneOf } from '../../message';
import { expectTaken, fieldsOf } from '../call-service';
import { fitLines, fitTitle, joinLines } from '../fit';
import type { ChannelKind } from '../kind';
import { postJson } from '../post-json';
import type { GotifyFields } from './fields';

const PRIORITIES = { critical: 8, warning: 5, resolved: 4, test: 4 };

export const gotify: ChannelKind<GotifyFields> = {
  destination: ({ url }) => url,

  async send(message, { url, secret, allowPrivate }) {
    const { link } = message;
    const title = fitTitle(message, 250);
    const answer = await postJson({
      url: `${url.replace(/(?<!\/)(\/message)?\/*$/, '')}/message`,
      headers: { 'x-gotify-key': secret },
      body: JSON.stringify({
        title,
        message: joinLines(fitLines(message, 10_000), link) || title,
        priority: PRIORITIES[toneOf(message)],
        extras: {
          'client::display': { contentType: 'text/plain' },
          ...(link && { 'client::notification': { click: { url: link } } }),
        },
      }),
      allowPrivate,
    });
    expectTaken('Gotify', answer, {
      said: fieldsOf(answer, { errorDescription: z.string() }).errorDescription,
    });
  },
};
