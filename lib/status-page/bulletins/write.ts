import { and, eq, inArray, isNull, not } from 'drizzle-orm';
import type { z } from 'zod';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid, notFound } from '@/lib/platform/http/problem';
import { services } from '@/lib/services/schema';
import type { changeBulletin, declaration, UpdateFields } from './contracts';
import { recordOnTimelines } from './record-on-timelines';
import { addBulletin, addServices, addUpdate, setBulletin } from './rows';
import { bulletins, bulletinServices, bulletinUpdates, type BulletinRow } from './schema';

export async function requireBulletin(tx: Database, projectId: string, id: string): Promise<BulletinRow> {
  const [row] = await tx
    .select()
    .from(bulletins)
    .where(and(eq(bulletins.id, id), eq(bulletins.projectId, projectId), not(bulletins.deleted)));
  if (!row) throw notFound('public incident');
  return row;
}

async function publicServiceIds(tx: Database, projectId: string, names: string[]): Promise<string[]> {
  const found = await tx
    .select({ id: services.id, name: services.name })
    .from(services)
    .where(and(eq(services.projectId, projectId), services.public, isNull(services.archivedAt)));
  const ids = new Map(found.map(({ id, name }) => [name, id]));
  return names.map((name) => {
    const id = ids.get(name);
    if (!id) throw invalid('services', `"${name}" is not the name of a public service`);
    return id;
  });
}

export async function postUpdate(tx: Database, bulletin: BulletinRow, fields: UpdateFields, by: string) {
  const { status, text, notify } = fields;
  await setBulletin(
    tx,
    bulletin.id,
    status === 'resolved'
      ? { resolvedAt: bulletin.resolvedAt ?? now() }
      : { resolvedAt: null, watched: bulletin.automatic, healthySince: null },
  );
  await recordOnTimelines(tx, bulletin, fields, by);
  return addUpdate(tx, bulletin.id, { status, text, notify, by });
}

export async function declare(
  tx: Database,
  projectId: string,
  { title, impact, services: names, ...update }: z.output<typeof declaration>,
  by: string,
): Promise<string> {
  const serviceIds = await publicServiceIds(tx, projectId, names);
  const id = await addBulletin(tx, { projectId, automatic: false, title, impact }, serviceIds);
  await postUpdate(tx, await requireBulletin(tx, projectId, id), update, by);
  return id;
}

export async function change(
  tx: Database,
  { id, projectId, automatic }: BulletinRow,
  { services: names, ...fields }: z.output<typeof changeBulletin.body>,
): Promise<void> {
  if (automatic && (names ?? fields.impact)) {
    throw invalid(names ? 'services' : 'impact', 'follows the checks, since this incident opened by itself');
  }
  await setBulletin(tx, id, fields);
  if (!names) return;
  await tx.delete(bulletinServices).where(eq(bulletinServices.bulletinId, id));
  await addServices(tx, id, await publicServiceIds(tx, projectId, names));
}

export async function correctUpdate(tx: Database, projectId: string, id: string, text: string) {
  const own = tx.select({ id: bulletins.id }).from(bulletins).where(eq(bulletins.projectId, projectId));
  const { count } = await tx
    .update(bulletinUpdates)
    .set({ text, editedAt: now() })
    .where(and(eq(bulletinUpdates.id, id), inArray(bulletinUpdates.bulletinId, own)));
  if (count === 0) throw notFound('update');
}

/** One that is still watched leaves an empty row until its trouble ends, or the worker would open it anew. */
export async function remove(tx: Database, { id, watched }: BulletinRow): Promise<void> {
  if (watched) {
    await tx.delete(bulletinUpdates).where(eq(bulletinUpdates.bulletinId, id));
    await setBulletin(tx, id, { deleted: true, title: null, resolvedAt: now() });
  } else {
    await tx.delete(bulletins).where(eq(bulletins.id, id));
  }
}
