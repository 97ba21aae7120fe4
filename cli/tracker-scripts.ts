import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRIPT_FILES, SCRIPT_HEADERS } from '@/lib/analytics/scripts';
import { documentOf, send, type Document } from '@/lib/platform/http/document';
import { SECURITY_HEADERS } from '@/lib/platform/http/security-headers';
import { PACKAGE_ROOT } from './package-root';

const HEADERS = { ...SECURITY_HEADERS, ...SCRIPT_HEADERS, 'content-type': 'text/javascript; charset=utf-8' };
const documents = new Map<string, Document>();

export const asksForScript = ({ method, url = '' }: { method?: string; url?: string }): boolean =>
  (method === 'GET' || method === 'HEAD') && SCRIPT_FILES.has(url.replace(/\?.*/, ''));

/** From memory: visitors of a tracked site must not make the front load Next.js. */
export function answerScript(request: Request): Response {
  const file = SCRIPT_FILES.get(new URL(request.url).pathname)!;
  if (!documents.has(file))
    documents.set(file, documentOf(readFileSync(join(PACKAGE_ROOT, 'public', file)), HEADERS));
  return send(documents.get(file)!, request, true);
}
