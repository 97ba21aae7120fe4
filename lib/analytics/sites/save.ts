import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { moveSaltToZone } from '../collect/salts';
import { changeZone } from '../traffic/change-zone';
import { sites, type Site } from './schema';

/** Held by whatever adds, changes or deletes a site. */
export const SITES_LOCK = 'sites';

type Definition = Pick<Site, 'projectId' | 'domain' | 'serviceId' | 'timezone' | 'source'>;

/** Adds a site, or redefines the stored one, which keeps its history and returns if it was archived. */
export async function saveSite(tx: Database, stored: Site | undefined, wanted: Definition): Promise<number> {
  if (!stored) {
    const [added] = await tx
      .insert(sites)
      .values({ ...wanted, createdAt: now() })
      .returning({ id: sites.id });
    return added!.id;
  }
  if (wanted.timezone !== stored.timezone) {
    await changeZone(tx, stored, wanted.timezone);
    await moveSaltToZone(tx, stored.id, wanted.timezone);
  }
  await tx
    .update(sites)
    .set({ ...wanted, archivedAt: null })
    .where(eq(sites.id, stored.id));
  return stored.id;
}
