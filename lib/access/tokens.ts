import { and, asc, eq, inArray, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { invalid, notFound, ownedByFile } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { announceRevocation } from '@/lib/platform/live/revocations';
import { reaches, type Caller, type Scope } from '@/lib/platform/operations/caller';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { isUseNews } from './last-use';
import { findProject } from './projects';
import { projects, tokens } from './schema';
import { findKeyCaller } from './service-accounts/find-caller';

/** An admin who is limited to some projects has only the tokens of those. */
function managedBy({ projectIds }: Caller) {
  return and(isNull(tokens.archivedAt), projectIds ? inArray(tokens.projectId, projectIds) : undefined);
}

/** `project` is the name of the one that a token is limited to. */
export async function listTokens(admin: Caller) {
  const { id, label, scope, source, createdAt, lastUsedAt } = tokens;
  const rows = await db()
    .select({ id, label, scope, source, project: projects.name, createdAt, lastUsedAt })
    .from(tokens)
    .leftJoin(projects, eq(projects.id, tokens.projectId))
    .where(managedBy(admin))
    .orderBy(asc(createdAt), asc(id));
  return rows.map((row) => ({ ...row, managed: row.source === 'file' }));
}

/** Null for all projects. A token never reaches further than the admin who makes it. */
export async function projectOfNewToken(admin: Caller, wanted?: string | null): Promise<string | null> {
  if (!wanted) {
    if (admin.projectIds) throw invalid('project', 'is required, since you are limited to some projects');
    return null;
  }
  const project = await findProject(wanted);
  if (!project || !reaches(admin, project.id)) throw invalid('project', 'is not the id or name of a project');
  return project.id;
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

export async function deleteToken(tx: Database, admin: Caller, id: string): Promise<void> {
  const [deleted] = await tx
    .delete(tokens)
    .where(and(eq(tokens.id, id), managedBy(admin)))
    .returning();
  if (!deleted) throw notFound('token');
  if (deleted.source === 'file') throw ownedByFile('token');
  await announceRevocation(tx, id);
  await invalidate(tx, null, ['settings']);
}

type Found = Pick<typeof tokens.$inferSelect, 'id' | 'label' | 'scope' | 'projectId' | 'lastUsedAt'>;

/** Whose bearer token this is: an API token's own, or a service account's. */
export async function findTokenCaller(sent: string): Promise<Caller | null> {
  // Headers arrive as Latin-1, while a key from the file is UTF-8.
  const hash = hashToken(Buffer.from(sent, 'latin1').toString());
  const [found] = await db().$client<Found[]>`
    select id, label, scope, project_id as "projectId", last_used_at as "lastUsedAt"
    from tokens where hash = ${hash} and archived_at is null`;
  if (!found) return findKeyCaller(hash);
  const { id, label, scope, projectId, lastUsedAt } = found;
  if (isUseNews(lastUsedAt)) {
    await db().update(tokens).set({ lastUsedAt: now() }).where(eq(tokens.id, id));
  }
  return { kind: 'token', id, name: `token "${label}"`, scope, projectIds: projectId ? [projectId] : null };
}
