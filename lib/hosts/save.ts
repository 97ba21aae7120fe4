import { and, eq } from 'drizzle-orm';
import { setTimeout as pause } from 'node:timers/promises';
import { TOKEN_TRUSTED_MS } from '@/lib/access/senders';
import { now } from '@/lib/platform/clock';
import { lock, transaction } from '@/lib/platform/database/client';
import { ownedByFile } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { hashToken, newToken } from '@/lib/platform/secrets';
import { HOST_TOKEN_PREFIX } from './admit';
import { announceHosts } from './announce';
import type { HostAlerts } from './fields';
import { requireHost } from './find';
import { hosts } from './schema';

export const HOSTS_LOCK = 'hosts';

/** Resolves once no process admits a token that was ended before. */
export const outlastOldTokens = () => pause(TOKEN_TRUSTED_MS + 2);

/** Adds the host if it is new. One that left the file returns with its history, as the panel's. */
export async function issueHostToken(projectId: string, name: string) {
  const token = newToken(HOST_TOKEN_PREFIX);
  const tokenHash = hashToken(token);
  const replaced = await transaction(async (tx) => {
    await lock(tx, HOSTS_LOCK);
    const named = and(eq(hosts.projectId, projectId), eq(hosts.name, name));
    const [stored] = await tx.select().from(hosts).where(named);
    if (stored) {
      const source = stored.archivedAt === null ? stored.source : 'panel';
      await tx.update(hosts).set({ tokenHash, source, archivedAt: null }).where(named);
    } else {
      await tx
        .insert(hosts)
        .values({ id: newId(), projectId, name, tokenHash, source: 'panel', createdAt: now() });
    }
    await announceHosts(tx, projectId, [name]);
    return Boolean(stored?.tokenHash);
  });
  if (replaced) await outlastOldTokens();
  return { token, replaced };
}

export function saveHostAlerts(projectId: string, name: string, alerts: Partial<HostAlerts>): Promise<void> {
  return transaction(async (tx) => {
    await lock(tx, HOSTS_LOCK);
    const host = await requireHost([projectId], name, tx);
    if (host.source === 'file') throw ownedByFile('host');
    await tx
      .update(hosts)
      .set({ alerts: { ...host.alerts, ...alerts } })
      .where(eq(hosts.id, host.id));
    await announceHosts(tx, projectId, [name]);
  });
}
