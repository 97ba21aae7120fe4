import { challengeOf } from '@/lib/access/oauth/addresses';
import { findGrantCaller } from '@/lib/access/oauth/find-caller';
import { findTokenCaller } from '@/lib/access/tokens';
import { Problem } from '@/lib/platform/http/problem';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken } from '@/lib/platform/secrets';

interface Agent {
  caller: Caller;
  /** What its selections are kept under. */
  credential: string;
}

async function findAgent(token: string, request: Request): Promise<Agent | null> {
  const granted = token.startsWith('kgo_') && (await findGrantCaller(token, request));
  if (granted) return { caller: granted, credential: granted.id };
  const caller = await findTokenCaller(token);
  // By hash, since all keys of a service account are one caller.
  return caller && { caller, credential: hashToken(token) };
}

function refuse(problem: Problem, challenge: string): Response {
  const response = problem.toResponse();
  response.headers.set('www-authenticate', challenge);
  return response;
}

/** The agent behind a bearer token, or the refusal. What a browser or a proxy adds by itself counts for nothing. */
export async function admit(request: Request): Promise<Agent | Response> {
  const [, token] = /^bearer\s+(.+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  const agent = token && (await findAgent(token, request));
  if (!agent) {
    const detail =
      "connect through OAuth, or send an mcp token or a service account's key as the bearer token";
    return refuse(new Problem(401, detail), await challengeOf(request));
  }
  if (agent.caller.kind === 'token' && agent.caller.scope !== 'mcp') {
    const challenge = (await challengeOf(request)).replace('invalid_token', 'insufficient_scope');
    return refuse(new Problem(403, 'this needs a token with the mcp scope'), challenge);
  }
  return agent;
}
