import { and, eq } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { pingTokens } from './schema';

/** Makes a heartbeat's token, in place of the one made before. The check must be locked. */
export async function replaceToken(
  tx: Database,
  checkId: string,
): Promise<{ token: string; replaced: boolean }> {
  const token = newToken('btp_');
  const earlier = await tx
    .delete(pingTokens)
    .where(and(eq(pingTokens.checkId, checkId), eq(pingTokens.source, 'panel')))
    .returning();
  await tx.insert(pingTokens).values({ hash: hashToken(token), source: 'panel', checkId });
  return { token, replaced: earlier.length > 0 };
}

/** Makes the tokens from kogut.toml exactly these. */
export async function syncFileTokens(
  tx: Database,
  wanted: { checkId: string; token: string }[],
): Promise<void> {
  await tx.delete(pingTokens).where(eq(pingTokens.source, 'file'));
  await tx.$client`
    insert into ping_tokens (source, hash, check_id)
    select 'file', * from unnest(
      ${wanted.map(({ token }) => hashToken(token))}::text[], ${wanted.map(({ checkId }) => checkId)}::text[])`;
}
