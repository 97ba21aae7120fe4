import { asc, eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import { notFound } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { announceRevocation } from '@/lib/platform/live/revocations';
import type { Caller, Scope } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { projects, tokens } from './schema';

const LAST_USE_PRECISION_MS = MINUTE;

/** `project` is the name of the one that a token is limited to. */
export async function listTokens() {
  const { id, label, scope, createdAt, lastUsedAt } = tokens;
  return db()
    .select({ id, label, scope, project: projects.name, createdAt, lastUsedAt })
    .from(tokens)
    .leftJoin(projects, eq(projects.id, tokens.projectId))
    .orderBy(asc(createdAt), asc(id));
}

export async function addToken(
  tx: Database,
  fields: { scope: Scope; label: string; projectId: string | null },
) {
  const id = newId();
  const token = newToken('kg_');
  await tx.insert(tokens).values({ ...fields, id, hash: hashToken(token), createdAt: now() });
  await invalidate(tx, null, ['settings']);
  return { id, token };
}

export async function deleteToken(tx: Database, id: string): Promise<void> {
  const deleted = await tx.delete(tokens).where(eq(tokens.id, id));
  if (deleted.count === 0) throw notFound('token');
  await announceRevocation(tx, id);
  await invalidate(tx, null, ['settings']);
}

type Found = Pick<typeof tokens.$inferSelect, 'id' | 'label' | 'scope' | 'projectId' | 'lastUsedAt'>;

export async function findTokenCaller(token: string): Promise<Caller | null> {
  const [found] = await db().$client<Found[]>`
    select id, label, scope, project_id as "projectId", last_used_at as "lastUsedAt"
    from tokens where hash = ${hashToken(token)}`;
  if (!found) return null;
  const { id, label, scope, projectId, lastUsedAt } = found;
  if (lastUsedAt === null || now() - lastUsedAt >= LAST_USE_PRECISION_MS) {
    await db().update(tokens).set({ lastUsedAt: now() }).where(eq(tokens.id, id));
  }
  return { kind: 'token', id, name: `token "${label}"`, scope, projectIds: projectId ? [projectId] : null };
}
