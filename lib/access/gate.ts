import type { Gate } from '@/lib/platform/operations/wrapper';
import { chooseProject } from './choose-project';
import { activeProjects } from './projects';
import { proxyVisitor } from './proxy/visitor';
import { sessionTokenOf } from './session-cookie';
import { findSessionCaller } from './sessions';
import { findTokenCaller } from './tokens';

/** Prometheus's clients offer a password where they offer no header. Any other is a proxy's, and is left alone. */
function basicTokenOf(request: Request): string | undefined {
  const [, encoded] = /^basic\s+(.+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  if (!encoded || !new URL(request.url).pathname.startsWith('/prometheus/')) return undefined;
  return /^[^:]*:\s*(kg_\S*)\s*$/.exec(Buffer.from(encoded, 'base64').toString())?.[1];
}

export const gate: Gate = {
  async authenticate(request) {
    const bearer = /^bearer(?:\s+(.*))?$/i.exec(request.headers.get('authorization') ?? '');
    if (bearer) return findTokenCaller(bearer[1] ?? '');
    const password = basicTokenOf(request);
    if (password) return findTokenCaller(password);
    const visitor = await proxyVisitor(request);
    // Someone whom the proxy names is never taken for whoever left a cookie in that browser.
    if (visitor) return typeof visitor === 'string' ? null : visitor;
    const sessionToken = sessionTokenOf(request);
    return sessionToken ? findSessionCaller(sessionToken, request) : null;
  },

  async chooseProject(caller, wanted, options) {
    if (options?.fresh) await activeProjects();
    return chooseProject(caller, wanted);
  },
};
