import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { isWebUrl, parseUrl } from '../http/target';
import { Attempt } from './attempt';
import { DialError } from './dial-error';
import { type BodyPolicy, exchange } from './exchange';
import { prepareRequest } from './prepare-request';

interface OutgoingRequest {
  url: string | URL;
  method: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array | null;
  timeoutMs: number;
  allowPrivate: boolean;
  /** A private authority to trust as well, in PEM. */
  ca?: string;
  /** The answer's body is cut after this many bytes. */
  bodyCap?: number;
}

const BODY_CAP = 64 * 1024;

/** Sends one request and follows no redirect. Any status resolves; no answer rejects with a `DialError`. */
export async function sendRequest(
  request: OutgoingRequest,
): Promise<{ status: number; headers: IncomingHttpHeaders; body: string; cutShort?: true }> {
  const { method, headers = {}, timeoutMs, allowPrivate, ca } = request;
  const url = parseUrl(String(request.url));
  if (!url || !isWebUrl(url))
    throw new DialError('The address is not an http or https URL', { refused: true });
  const body = request.body == null ? null : Buffer.from(request.body);
  const prepared = prepareRequest({ url, method, headers, body }, { allowPrivate, ca });

  let received: IncomingMessage | undefined;
  const policy: BodyPolicy = {
    cap: request.bodyCap ?? BODY_CAP,
    choose(head) {
      received = head;
      return 'keep';
    },
  };
  const attempt = new Attempt();
  try {
    const { status, head, chunks } = await attempt.run(timeoutMs, () => exchange(prepared, policy, attempt));
    return { status, headers: head.headers, body: Buffer.concat(chunks).toString() };
  } catch (error) {
    // The status says whether the request was taken; failing over a lost body would have it sent twice.
    if (received)
      return { status: received.statusCode ?? 0, headers: received.headers, body: '', cutShort: true };
    throw error;
  }
}
