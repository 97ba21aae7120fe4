import type { IncomingMessage } from 'node:http';
import { publicUrl } from '../credentials';
import type { Attempt } from '../dial/attempt';
import { DialError } from '../dial/dial-error';
import { type Answer, type BodyPolicy, exchange } from '../dial/exchange';
import {
  type HttpRequest,
  type PreparedRequest,
  prepareRequest,
  type Transport,
} from '../dial/prepare-request';
import { isWebUrl, parseUrl } from './target';

const MOST_REDIRECTS = 10;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export const DEFAULT_HEADERS = { Accept: '*/*', 'Accept-Encoding': 'gzip, br' };

/** Where a try ended. */
export interface Arrival {
  answer: Answer;
  url: URL;
  /** Whether a redirect led to another origin, past which headers and credentials stayed behind. */
  hasLeftOrigin: boolean;
}

export function isRedirect(head: IncomingMessage): boolean {
  return REDIRECT_STATUSES.has(head.statusCode ?? 0) && Boolean(head.headers.location);
}

/** The request that a browser would make next, less whatever belongs to the origin that it leaves. */
function redirected(previous: HttpRequest, { status, head }: Answer): HttpRequest {
  const url = parseUrl(Buffer.from(head.headers.location ?? '', 'latin1').toString(), previous.url);
  if (!url || !isWebUrl(url)) {
    throw new DialError(`${publicUrl(previous.url)} redirects to something that is not a web address`);
  }
  const staysHome = url.origin === previous.url.origin;
  url.username = staysHome ? previous.url.username : '';
  url.password = staysHome ? previous.url.password : '';
  url.hash = '';

  const becomesGet = status === 303 ? previous.method !== 'HEAD' : status < 303 && previous.method === 'POST';
  const body = becomesGet ? null : previous.body;
  const kept = Object.entries(previous.headers).filter(([name]) =>
    name.toLowerCase() === 'content-type' ? body !== null || (staysHome && !becomesGet) : staysHome,
  );
  const headers = { ...DEFAULT_HEADERS, ...Object.fromEntries(kept) };
  return { url, method: becomesGet ? 'GET' : previous.method, headers, body };
}

export interface Journey {
  request: HttpRequest;
  prepared: PreparedRequest;
  transport: Transport;
  bodyPolicy: BodyPolicy;
  followsRedirects: boolean;
}

/** Sends the request and follows its redirects, each through the dialer and its guard. */
export async function travel(journey: Journey, attempt: Attempt): Promise<Arrival> {
  let { request } = journey;
  let answer = await exchange(journey.prepared, journey.bodyPolicy, attempt);
  let hasLeftOrigin = false;
  const visited: string[] = [];
  while (journey.followsRedirects && isRedirect(answer.head)) {
    visited.push(`${request.method} ${request.url.href}`);
    request = redirected(request, answer);
    if (visited.includes(`${request.method} ${request.url.href}`)) {
      throw new DialError(`Redirect loop at ${publicUrl(request.url)}`);
    }
    if (visited.length > MOST_REDIRECTS) {
      throw new DialError(`More than ${MOST_REDIRECTS} redirects, the last to ${publicUrl(request.url)}`);
    }
    hasLeftOrigin ||= request.url.origin !== journey.request.url.origin;
    answer = await exchange(prepareRequest(request, journey.transport), journey.bodyPolicy, attempt);
  }
  return { answer, url: request.url, hasLeftOrigin };
}
