import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { hashToken } from '@/lib/platform/secrets';
import type { CallWatch } from './watch-calls';

const MOST_BODY_BYTES = 4096;
const callBody = z.object({ url: z.url({ protocol: /^https?$/ }) });

const digestOf = (token: string) => Buffer.from(hashToken(token));

/** The token makes a call; a body that cannot be read only costs messages their link. */
async function readLink(request: IncomingMessage): Promise<string> {
  const isSmall = Number(request.headers['content-length']) <= MOST_BODY_BYTES;
  const body = isSmall ? await json(request).catch(() => null) : null;
  return callBody.safeParse(body).data?.url ?? '';
}

/** Takes calls at any path, so that a proxy may put the edge under one. */
export function answerCalls(token: string, watch: CallWatch): RequestListener {
  const expected = digestOf(token);
  return (request, response) => {
    if (request.method !== 'POST') {
      if (!/\/healthz\/?(\?|$)/.test(request.url ?? ''))
        return void response
          .writeHead(405, { allow: 'POST' })
          .end('kogut edge: kogut calls here with POST\n');
      const kogut = watch.isSilent ? 'silent' : watch.lastCallAt === null ? 'awaited' : 'calling';
      response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
      return void response.end(JSON.stringify({ kogut, lastCallAt: watch.lastCallAt }));
    }
    const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (!timingSafeEqual(digestOf(given), expected))
      return void response.writeHead(401, { 'www-authenticate': 'Bearer' }).end('kogut edge: wrong token\n');
    void readLink(request).then((link) => {
      watch.onCall(link);
      response.writeHead(204).end();
    });
  };
}
