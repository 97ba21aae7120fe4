import { findTokenCaller } from '@/lib/access/tokens';
import { Problem } from '@/lib/platform/http/problem';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken } from '@/lib/platform/secrets';

export async function admit(request: Request): Promise<Response | { caller: Caller; credential: string }> {
  const [, token] = /^bearer\s+(.+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  const caller = token && (await findTokenCaller(token));
  if (!caller) return new Problem(401, 'send a token').toResponse();
  return { caller, credential: hashToken(token) };
}
