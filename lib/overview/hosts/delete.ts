import { eq } from 'drizzle-orm';
import { releaseHostChecks } from '@/lib/checks/hosted/release';
import { announceHosts } from '@/lib/hosts/announce';
import { requireHost } from '@/lib/hosts/find';
import { seriesOwner } from '@/lib/hosts/samples/series';
import { HOSTS_LOCK, outlastOldTokens } from '@/lib/hosts/save';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { ownedByFile } from '@/lib/platform/http/problem';
import { deleteOwnedMetrics } from '@/lib/series/owned';

async function claim(tx: Database, projectId: string, name: string) {
  await lock(tx, HOSTS_LOCK);
  const host = await requireHost([projectId], name, tx);
  if (host.source === 'file') throw ownedByFile('host');
  return host;
}

export async function deleteHostWithHistory(projectId: string, name: string): Promise<void> {
  // The token ends first, so that no frame makes series again behind the deletion.
  await transaction(async (tx) => {
    const { id } = await claim(tx, projectId, name);
    await tx.update(hosts).set({ tokenHash: null }).where(eq(hosts.id, id));
  });
  await outlastOldTokens();
  await transaction(async (tx) => {
    const host = await claim(tx, projectId, name);
    await releaseHostChecks(tx, host, 'deleted');
    await deleteOwnedMetrics(tx, projectId, [seriesOwner(host), host.id]);
    await tx.delete(hostReadings).where(eq(hostReadings.hostId, host.id));
    await tx.delete(hosts).where(eq(hosts.id, host.id));
    await announceHosts(tx, projectId, [name]);
  });
}
