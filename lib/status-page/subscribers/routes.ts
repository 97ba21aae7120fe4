import { eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import { readBody } from '@/lib/platform/http/body';
import { clientNetwork } from '@/lib/platform/http/client-address';
import { Problem } from '@/lib/platform/http/problem';
import { asProblem } from '@/lib/platform/http/router';
import { html } from '../pages/html';
import { publicLayout, publicPageHeaders } from '../pages/layout';
import { findMailChannel, readPageSettings, storedPage } from '../settings/stored';
import { readAddress } from './address';
import { subjectOfToken } from './links';
import { buttonPage, failurePage, formPage, NOTICES, type Page } from './pages';
import { subscribers } from './schema';
import { confirmSubscription, deleteSubscriber, findSubscriber, requestSubscription } from './subscription';

const MOST_FORM_BYTES = 8 * 1024;
const METHODS = ['GET', 'HEAD', 'POST'];
const ROUTE = /^\/status\/(subscribe|confirm|unsubscribe)\/?$/;

async function typedAddress(request: Request): Promise<string> {
  const body = new Uint8Array(await readBody(request, MOST_FORM_BYTES));
  const headers = { 'content-type': request.headers.get('content-type') ?? '' };
  const form = await new Response(body, { headers }).formData().catch(() => {
    throw new Problem(400, 'the body must be a form with the field email, URL-encoded or multipart');
  });
  const typed = form.get('email');
  return typeof typed === 'string' ? typed : '';
}

async function subscribe(request: Request, projectId: string): Promise<Page> {
  if (request.method !== 'POST') return formPage(200, 'Get updates by mail', 'Email address');
  const typed = await typedAddress(request);
  const email = readAddress(typed);
  if (!email)
    return formPage(
      400,
      'That is not an email address',
      'Enter one address, such as name@example.com',
      typed,
    );
  await requestSubscription(email, await clientNetwork(request), projectId);
  return NOTICES.requested;
}

async function confirm({ method }: Request, token: string): Promise<Page> {
  const id = subjectOfToken('confirm', token);
  if (!id) return NOTICES.damaged;
  const subscriber = await findSubscriber(id);
  if (!subscriber) return formPage(410, 'This link has expired', 'Enter your email address to get a new one');
  if (method !== 'POST') return buttonPage('confirm', token, subscriber.email);
  await confirmSubscription(id);
  return NOTICES.confirmed;
}

async function unsubscribe({ method }: Request, token: string, email: string): Promise<Page> {
  if (method !== 'POST') return buttonPage('unsubscribe', token, email);
  await deleteSubscriber(eq(subscribers.email, email));
  return NOTICES.unsubscribed;
}

async function pageFor(request: Request, route: string, token: string, emailChannel: string | null) {
  if (!METHODS.includes(request.method)) throw new Problem(405, `this page takes ${METHODS.join(', ')}`);
  // Leaving works while mail is off too, since it may be turned on again.
  const leaving = route === 'unsubscribe' && subjectOfToken(route, token);
  if (leaving) return unsubscribe(request, token, leaving);
  const channel = await findMailChannel(db(), emailChannel);
  if (!channel) return NOTICES.off;
  if (route === 'subscribe') return subscribe(request, channel.projectId);
  return route === 'confirm' ? confirm(request, token) : NOTICES.damaged;
}

async function answer(request: Request, route: string, token: string): Promise<Response> {
  const headers = new Headers({
    ...publicPageHeaders(),
    'cache-control': 'no-store',
    'x-robots-tag': 'noindex',
  });
  let settings = storedPage.parse({});
  let page: Page;
  try {
    settings = await readPageSettings(db());
    page = await pageFor(request, route, token, settings.emailChannel);
  } catch (error) {
    const { status, message, extras } = asProblem(error);
    if (status === 405) headers.set('allow', METHODS.join(', '));
    if (extras.retryAfterSeconds) headers.set('retry-after', String(extras.retryAfterSeconds));
    page = failurePage(status, status < 500 ? message : 'nothing was changed; try again in a few minutes');
  }
  const { status, title, content } = page;
  const body = html`<section class="card">
    <h2>${title}</h2>
    ${content}
  </section>`;
  return new Response(request.method === 'HEAD' ? null : publicLayout(settings, { title, body }), {
    status,
    headers,
  });
}

/** Null for a path that is not one of the three. No cookie counts here, so no Origin is checked. */
export function answerSubscription(request: Request): Promise<Response> | null {
  const { pathname, searchParams } = new URL(request.url);
  const route = ROUTE.exec(pathname)?.[1];
  return route ? answer(request, route, searchParams.get('token') ?? '') : null;
}
