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

export const gate: Gate = {
  async authenticate(request) {
    // Other schemes are left alone: a proxy in front may ask for Basic.
    const bearer = /^bearer(?:\s+(.*))?$/i.exec(request.headers.get('authorization') ?? '');
    if (bearer) return findTokenCaller(bearer[1] ?? '');
    const sessionToken = sessionTokenOf(request);
    return sessionToken ? findSessionCaller(sessionToken) : null;
  },

  async chooseProject(caller, wanted) {
    const projectId = wanted === null ? homeProjectId(caller) : (await findProject(wanted))?.id;
    if (!projectId || !reaches(caller, projectId)) throw notFound('project');
    return { projectId, projectIds: [projectId] };
  },
};
