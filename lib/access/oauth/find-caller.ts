import { and, eq, gt } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import type { Caller } from '@/lib/platform/operations/caller';
import { hashToken } from '@/lib/platform/secrets';
import { isUseNews } from '../last-use';
import { users } from '../schema';
import { isActive } from '../users';
import { issuerOf, resourceOf } from './addresses';
import { agentName } from './grants';
import { oauthGrants, oauthTokens } from './schema';

/** The agent behind an access token. Like a service account's key, it has a role but is no signed-in person. */
export async function findGrantCaller(token: string, request: Request): Promise<Caller | null> {
  const { id, clientName, lastUsedAt } = oauthGrants;
  const [found] = await db()
    .select({
      id,
      clientName,
      lastUsedAt,
      email: users.email,
      role: users.role,
      projectIds: users.projectIds,
    })
    .from(oauthTokens)
    .innerJoin(oauthGrants, eq(id, oauthTokens.grantId))
    .innerJoin(users, eq(users.id, oauthGrants.userId))
    .where(
      and(
        eq(oauthTokens.hash, hashToken(token)),
        eq(oauthTokens.kind, 'access'),
        gt(oauthTokens.expiresAt, now()),
        eq(oauthGrants.resource, resourceOf(await issuerOf(request))),
        isActive,
      ),
    );
  if (!found) return null;
  if (isUseNews(found.lastUsedAt)) {
    await db().update(oauthGrants).set({ lastUsedAt: now() }).where(eq(id, found.id));
  }
  const { email, role, projectIds } = found;
  return { kind: 'key', id: found.id, name: agentName(email, found.clientName), role, projectIds };
}
