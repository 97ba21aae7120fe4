import { asc, inArray } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { tokens } from '../schema';
import type { TokenTable } from './fields';
import { matchSecrets } from './match-secrets';

/** Returns whether the file has, or had, any tokens. */
export async function syncFileTokens(
  tx: Database,
  listed: (TokenTable & { projectId: string | null })[],
): Promise<boolean> {
  // The file's own first, so that replacing a secret never takes a namesake from the panel.
  const stored = await tx
    .select()
    .from(tokens)
    .orderBy(asc(tokens.source), asc(tokens.createdAt), asc(tokens.id));
  const { pairs, unclaimed } = matchSecrets(
    listed.map(({ label, scope, projectId, token }) => ({
      secret: token,
      about: `the token "${label}"`,
      fields: { label, scope, projectId, source: 'file' as const, archivedAt: null },
    })),
    stored,
    (entry, row) => entry.label === row.label && entry.projectId === row.projectId,
  );
  for (const { id = newId(), fields } of pairs) {
    await tx
      .insert(tokens)
      .values({ ...fields, id, createdAt: now() })
      .onConflictDoUpdate({ target: tokens.id, set: fields });
  }
  const leaving = unclaimed
    .filter((row) => row.source === 'file' && row.archivedAt === null)
    .map(({ id }) => id);
  if (leaving.length > 0)
    await tx.update(tokens).set({ archivedAt: now() }).where(inArray(tokens.id, leaving));
  return listed.length + leaving.length > 0;
}
