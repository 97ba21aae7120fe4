import { send } from '@/lib/platform/http/document';
import { Problem } from '@/lib/platform/http/problem';
import { DATA_HEADERS } from '@/lib/platform/http/security-headers';
import { markup } from '../pages/html';
import { publicLayout, publicPageHeaders } from '../pages/layout';
import { answerSubscription } from '../subscribers/routes';
import { currentEdition } from './current';
import { FRONT, MISSING } from './edition';

const PATH = /^\w+:\/\/[^/]*([^?]*)/;
const STATUS_URL = /^\w+:\/\/[^/]*\/status(\/|\?|$)/;

function unavailable({ method }: Request): Response {
  const body = markup`<p class="card tinted unknown">The status cannot be shown just now. Please try again shortly.</p>`;
  const page = publicLayout({ title: null, siteUrl: null, logoHash: null }, { body });
  const headers = { ...publicPageHeaders(), 'cache-control': 'no-store', 'retry-after': '5' };
  return new Response(method === 'HEAD' ? null : page, { status: 503, headers });
}

function wrongMethod(): Response {
  const response = new Problem(405, 'this route takes GET, HEAD').toResponse();
  for (const [name, value] of Object.entries({ ...DATA_HEADERS, allow: 'GET, HEAD' }))
    response.headers.set(name, value);
  return response;
}

async function answerRead(request: Request, fallback: string, mayZip: boolean): Promise<Response> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return wrongMethod();
  const edition = await currentEdition();
  if (!edition) return unavailable(request);
  const path = PATH.exec(request.url)![1]!.replace(/\/$/, '');
  return send(
    edition.find(path) ?? edition.find(path.toLowerCase()) ?? edition.find(fallback)!,
    request,
    mayZip,
  );
}

/** Answers any request to the status domain. */
export function answerStatusDomain(request: Request, mayZip: boolean): Promise<Response> {
  return answerSubscription(request) ?? answerRead(request, FRONT, mayZip);
}

/** Answers what is under `/status` on the panel's host. Null for any other address. */
export function answerStatusPath(request: Request, mayZip: boolean): Promise<Response> | null {
  return STATUS_URL.test(request.url)
    ? (answerSubscription(request) ?? answerRead(request, MISSING, mayZip))
    : null;
}
