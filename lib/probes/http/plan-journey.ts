import type { IncomingMessage } from 'node:http';
import type { TargetLimit } from '../dial/guard';
import { prepareRequest } from '../dial/prepare-request';
import { parseJson } from './conditions';
import { BODY_CAP } from './decode-body';
import type { HttpFields } from './fields';
import { readsBody } from './reads-body';
import { DEFAULT_HEADERS, isRedirect, type Journey } from './redirects';
import { parseStatusPattern } from './status-pattern';

/** A check that accepts nothing but a 3xx status could never pass by following it. */
function expectsRedirect({ expect }: HttpFields): boolean {
  return (expect ?? []).some(
    ({ status }) =>
      status != null && parseStatusPattern(status)?.every(([from, to]) => from >= 300 && to < 400),
  );
}

function contentTypeOf(body: string): string {
  if (parseJson(body)) return 'application/json';
  return /^[^\s=&]+=\S*$/.test(body) ? 'application/x-www-form-urlencoded' : 'text/plain; charset=utf-8';
}

/** Works out, once for a check, everything about its request that no run changes. */
export function planJourney(fields: HttpFields, limit?: TargetLimit): Journey {
  const { body } = fields;
  const request = {
    url: new URL(fields.target),
    method: fields.method ?? (body ? 'POST' : 'GET'),
    headers: {
      ...DEFAULT_HEADERS,
      ...(body ? { 'Content-Type': contentTypeOf(body) } : {}),
      ...fields.headers,
    },
    body: body ? Buffer.from(body) : null,
  };
  const transport = {
    allowPrivate: true,
    limit,
    family: fields.ipFamily,
    verifyTls: fields.verifyTls,
    ca: fields.ca,
  };
  const followsRedirects = fields.followRedirects ?? !expectsRedirect(fields);
  const use = fields.expect?.some(readsBody) ? 'keep' : 'drain';
  const choose = (head: IncomingMessage) => (followsRedirects && isRedirect(head) ? 'skip' : use);
  return {
    request,
    prepared: prepareRequest(request, transport),
    transport,
    bodyPolicy: { cap: BODY_CAP, choose },
    followsRedirects,
  };
}
