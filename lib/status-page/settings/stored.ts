import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { channels } from '@/lib/notify/schema';
import type { Database } from '@/lib/platform/database/client';
import { linkBase } from '@/lib/platform/server-settings';
import { defineSetting } from '@/lib/platform/settings';
import { originOfDomain } from './fields';

const optional = z.string().nullable().default(null);
export const storedPage = z.object({
  title: optional,
  siteUrl: optional,
  domain: optional,
  emailChannel: optional,
  logoHash: optional,
});

/** What the file says wins. What the panel said returns when the table leaves the file. */
export const pageSetting = defineSetting(
  'status-page',
  z.object({ file: storedPage.nullable().default(null), panel: storedPage.prefault({}) }).prefault({}),
);

export type PageSettings = z.output<typeof storedPage> & { source: 'file' | 'panel' };

/** Without a database, from the settings that are at most two seconds old. */
export async function readPageSettings(database?: Database): Promise<PageSettings> {
  const { file, panel } = await (database ? pageSetting.readFresh(database) : pageSetting.read());
  return file ? { ...file, source: 'file' } : { ...panel, source: 'panel' };
}

export const titleOf = ({ title }: { title: string | null }) => title ?? 'Status';

export const logoPath = ({ logoHash }: { logoHash: string | null }) => logoHash && `/status/logo/${logoHash}`;

/** The page's address for links. It never comes from a request. */
export async function statusPageUrl(settings?: PageSettings): Promise<string> {
  const { domain } = settings ?? (await readPageSettings());
  return domain ? originOfDomain(domain) : `${await linkBase()}/status`;
}

/** The email channel of this name. Should several projects have one, the oldest. */
export async function findMailChannel(database: Database, name: string | null) {
  if (!name) return null;
  const [channel] = await database
    .select()
    .from(channels)
    .where(and(eq(channels.name, name), eq(channels.kind, 'email'), isNull(channels.archivedAt)))
    .orderBy(channels.createdAt, channels.id)
    .limit(1);
  return channel ?? null;
}
