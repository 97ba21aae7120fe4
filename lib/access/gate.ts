import { notFound } from '@/lib/platform/http/problem';
import { reaches, type Caller } from '@/lib/platform/operations/caller';
import type { Gate } from '@/lib/platform/operations/wrapper';
import { DEFAULT_PROJECT_ID } from './contracts';
import { findProject } from './projects';
import { sessionTokenOf } from './session-cookie';
import { findSessionCaller } from './sessions';
import { findTokenCaller } from './tokens';

function homeProjectId(caller: Caller): string | undefined {
  return reaches(caller, DEFAULT_PROJECT_ID) ? DEFAULT_PROJECT_ID : caller.projectIds?.[0];
}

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
    const sessionToken = sessionTokenOf(request);
    return sessionToken ? findSessionCaller(sessionToken) : null;
  },

  async chooseProject(caller, wanted) {
    const projectId = wanted === null ? homeProjectId(caller) : (await findProject(wanted))?.id;
    if (!projectId || !reaches(caller, projectId)) throw notFound('project');
    return { projectId, projectIds: [projectId] };
  },
};
