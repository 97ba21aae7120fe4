import { LRUCache } from 'lru-cache';
import { TOKEN_TRUSTED_MS } from '@/lib/access/senders';
import { db } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { processWide } from '@/lib/platform/process-wide';
import { hashToken } from '@/lib/platform/secrets';
import type { HostRef } from './frames/taker';

export const HOST_TOKEN_PREFIX = 'bth_';

type Admitted = HostRef & { sampledAt: number | null; everyMs: number | null };

const readings = processWide(
  'host-tokens',
  () => new LRUCache<string, { began: number; host: Promise<Admitted | undefined> }>({ max: 1000 }),
);

async function hostOf(token: string): Promise<Admitted | undefined> {
  const [host] = await db().$client<Admitted[]>`
    select id, project_id as "projectId", name, sampled_at as "sampledAt", (facts -> 'everyMs')::float8 as "everyMs"
    from hosts left join host_readings on host_id = id where token_hash = ${hashToken(token)} and archived_at is null`;
  return host;
}

function recentHostOf(token: string): Promise<Admitted | undefined> {
  const last = readings.get(token);
  if (last && performance.now() - last.began < TOKEN_TRUSTED_MS) return last.host;
  const reading = { began: performance.now(), host: hostOf(token) };
  readings.set(token, reading);
  return reading.host;
}

/** The host whose token a request carries. Throws a 401 for any other. */
export async function admitHost(request: Request): Promise<Admitted> {
  const token = /^bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  if (!token?.startsWith(HOST_TOKEN_PREFIX)) {
    throw new Problem(401, `send a host token, as "Authorization: Bearer ${HOST_TOKEN_PREFIX}…"`);
  }
  const host = await recentHostOf(token);
  if (!host) throw new Problem(401, 'this token was replaced, or its host was removed; add the host again');
  return host;
}
