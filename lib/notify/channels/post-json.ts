import { STATUS_CODES } from 'node:http';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import { DialError } from '@/lib/probes/dial/dial-error';
import { bareHost } from '@/lib/probes/dial/guard';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { DeliveryError } from '../delivery-error';

const TIMEOUT_MS = 15 * SECOND;

type Answer = Awaited<ReturnType<typeof sendRequest>>;

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  allowPrivate?: boolean | null;
}

// Some services put the secret in the host name itself.
function describeDialError({ message, refused }: DialError, { url, allowPrivate }: Post): string {
  const host = bareHost(new URL(url).hostname).replaceAll('.', '\\.');
  const withoutHost = message
    .replace(new RegExp(`(?<!\\S)\\[?${host}\\]?(:\\d+)?(?![\\w-])`, 'g'), 'the receiver')
    .replace(/^the /, 'The ');
  return refused && !allowPrivate && message.includes('private address')
    ? `${withoutHost}. To send to a private address, turn on "Allow a private address" (allowPrivate in the API, allow_private in kogut.toml)`
    : withoutHost;
}

/** Resolves to any answer, redirects included; rejects with a `DeliveryError` when there is none. */
export async function postJson(post: Post): Promise<Answer> {
  try {
    return await sendRequest({
      url: post.url,
      method: 'POST',
      headers: { 'content-type': 'application/json', ...post.headers },
      body: post.body,
      timeoutMs: TIMEOUT_MS,
      allowPrivate: post.allowPrivate ?? false,
    });
  } catch (error) {
    throw error instanceof DialError ? new DeliveryError(describeDialError(error, post)) : error;
  }
}

function readRetryAfter(header = ''): number {
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now();
  return ms > 0 ? Math.ceil(ms) : 0;
}

/** The error for an answer that a kind does not count as delivered. */
export function failureOf({ status, headers }: Answer, { permanent }: { permanent: boolean }): DeliveryError {
  const answered = `The receiver answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const hint = status >= 300 && status < 400 ? '; redirects are not followed, so give the final URL' : '';
  return new DeliveryError(answered + hint, {
    permanent,
    retryAfterMs: readRetryAfter(headers['retry-after']),
  });
}
