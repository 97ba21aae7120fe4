import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { lock, transaction, type Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { mailUpdate } from '../subscribers/mail-update';
import type { Stage } from './fields';
import { bulletins, bulletinServices, bulletinUpdates, type BulletinRow } from './schema';

/** People and workers take turns, so each decides from what the other wrote. */
export function withBulletinsLocked<T>(work: (tx: Database) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lock(tx, 'bulletins');
    return work(tx);
  });
}

export async function setBulletin(tx: Database, id: string, fields: Partial<BulletinRow>): Promise<void> {
  await tx
    .update(bulletins)
    .set({ id, ...fields })
    .where(eq(bulletins.id, id));
}

export async function addServices(tx: Database, bulletinId: string, serviceIds: string[]): Promise<void> {
  if (serviceIds.length === 0) return;
  await tx
    .insert(bulletinServices)
    .values(serviceIds.map((serviceId) => ({ bulletinId, serviceId })))
    .onConflictDoNothing();
}

export async function addBulletin(
  tx: Database,
  fields: Pick<BulletinRow, 'projectId' | 'automatic' | 'title' | 'impact'>,
  serviceIds: string[],
): Promise<string> {
  const id = newId();
  await tx.insert(bulletins).values({ ...fields, id, startedAt: now(), watched: fields.automatic });
  await addServices(tx, id, serviceIds);
  return id;
}

interface NewUpdate {
  status: Stage;
  text: string;
  notify: boolean;
  by?: string;
}

export async function addUpdate(tx: Database, bulletinId: string, { notify, ...update }: NewUpdate) {
  const id = newId();
  await tx.insert(bulletinUpdates).values({ ...update, id, bulletinId, at: now() });
  if (notify) await mailUpdate(tx, id);
  return id;
}
