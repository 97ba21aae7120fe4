import { z } from 'zod';
import { DeliveryError } from '../delivery-error';
import { failureOf, postJson, type Answer, type Post } from './post-json';

/** What a kind makes of an answer. What it leaves out follows from the status. */
interface Reading {
  /** False when a 2xx does not mean that the message was taken. */
  taken?: boolean;
  /** The service's own words for a failure. */
  said?: string;
  permanent?: boolean;
  retryAfterMs?: number;
}

const TRY_AGAIN = [408, 429];

/** The fields of a JSON answer; none when it is anything else. */
export function fieldsOf<Shape extends z.ZodRawShape>({ body }: Answer, shape: Shape) {
  const schema = z.object(shape).partial();
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return schema.parse({});
  }
}

/** Throws unless the message was taken. A 4xx is final, but for those that ask for patience. */
export function expectTaken(service: string, answer: Answer, reading: Reading = {}): void {
  const { status, body } = answer;
  if (status >= 300) {
    const permanent = reading.permanent ?? (status >= 400 && status < 500 && !TRY_AGAIN.includes(status));
    throw failureOf(answer, { ...reading, service, permanent });
  }
  // A proxy's sign-in or maintenance page.
  if (body.trimStart().startsWith('<')) throw new DeliveryError(`A web page answered in place of ${service}`);
  if (reading.taken === false) {
    throw failureOf(answer, {
      service,
      said: reading.said ?? 'it did not take the message',
      permanent: true,
    });
  }
}

/** Posts to a service with one address, or to the one that the operator's environment gives instead. */
export function postToService(
  { variable, base }: { variable: string; base: string },
  path: string,
  post: Pick<Post, 'body' | 'headers'>,
): Promise<Answer> {
  const own = process.env[variable]?.trim().replace(/\/+$/, '');
  return postJson({ ...post, url: (own || base) + path, allowPrivate: Boolean(own), privateHint: null });
}

/** Posts to a chat's incoming webhook. Only the operator can let it have a private address. */
export function postToChat(url: string, body: object, headers?: Post['headers']): Promise<Answer> {
  const allowed = process.env.KOGUT_PRIVATE_CHAT_HOSTS?.toLowerCase().split(/[\s,]+/) ?? [];
  return postJson({
    url,
    headers,
    body: JSON.stringify(body),
    allowPrivate: allowed.includes(new URL(url).host),
    privateHint: "list its host in the worker's KOGUT_PRIVATE_CHAT_HOSTS",
  });
}
