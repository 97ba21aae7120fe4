import { now } from '@/lib/platform/clock';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { sendRequest } from '../dial/send-request';
import { parseJson } from '../http/conditions';
import { parseUrl } from '../http/target';

const MOST_REDIRECTS = 5;
const BODY_CAP = 2 * 1024 * 1024;
const headers = { Accept: 'application/rdap+json, application/json' };

/** By origin: the time before which a server that answered 429 is left alone. */
const quietUntil = new Map<string, number>();

function endOfPause(retryAfter = ''): number {
  const asked = /^\d+$/.test(retryAfter) ? now() + Number(retryAfter) * SECOND : Date.parse(retryAfter);
  return Math.min(Number.isNaN(asked) ? now() + HOUR : asked, now() + DAY);
}

/** The JSON at a URL, or null for a 404. Anything else rejects with a sentence for people. */
export async function fetchJson(href: string, timeoutMs: number, allowPrivate: boolean): Promise<unknown> {
  const deadline = performance.now() + timeoutMs;
  let url = parseUrl(href);
  for (let hops = 0; url && hops <= MOST_REDIRECTS; hops++) {
    const tooMany = `${url.host} asks for fewer requests (429)`;
    if (now() < (quietUntil.get(url.origin) ?? 0)) throw new Error(tooMany);
    const left = Math.max(1, Math.ceil(deadline - performance.now()));
    const answer = await sendRequest({
      url,
      method: 'GET',
      headers,
      timeoutMs: left,
      allowPrivate,
      bodyCap: BODY_CAP,
    });
    const { status } = answer;
    if (status >= 300 && status < 400 && answer.headers.location) {
      url = parseUrl(answer.headers.location, url);
      continue;
    }
    if (status === 404) return null;
    if (status === 429) quietUntil.set(url.origin, endOfPause(answer.headers['retry-after']));
    if (status !== 200) throw new Error(status === 429 ? tooMany : `${url.host} answered ${status}`);
    const json = parseJson(answer.body);
    if (!json) throw new Error(`${url.host} did not answer in JSON`);
    return json.document;
  }
  throw new Error(url ? 'Too many redirects' : 'The address is not a URL');
}
