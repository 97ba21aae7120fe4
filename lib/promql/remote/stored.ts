import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, lock, type Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { invalidate } from '@/lib/platform/live/invalidate';
import { seal, unseal } from '@/lib/platform/secrets';
import type { MetricsSourceFields } from './contracts';
import { metricsSources } from './schema';

export const SOURCES_LOCK = 'metrics-sources';
const LIVE_KEYS = ['metrics-source', 'metrics'];

type Secrets = Omit<MetricsSourceFields, 'url' | 'allowPrivate'>;
export type MetricsSource = Secrets & {
  projectId: string;
  url: string;
  allowPrivate: boolean;
  source: Source;
};

export async function readMetricsSources(tx: Database, projectIds: string[]): Promise<MetricsSource[]> {
  const rows = await tx
    .select()
    .from(metricsSources)
    .where(and(inArray(metricsSources.projectId, projectIds), isNull(metricsSources.archivedAt)))
    .orderBy(metricsSources.projectId);
  return rows.map(({ secrets, archivedAt: _archivedAt, ...row }) => ({
    ...row,
    ...(unseal(secrets!) as Secrets),
  }));
}

export async function findMetricsSource(projectId: string, tx: Database = db()) {
  return (await readMetricsSources(tx, [projectId])).at(0);
}

export async function saveMetricsSource(
  tx: Database,
  {
    projectId,
    url,
    allowPrivate,
    token,
    username,
    password,
    headers,
  }: MetricsSourceFields & { projectId: string },
  source: Source,
): Promise<void> {
  const secrets = seal({ token, username, password, headers });
  const row = { url, allowPrivate: allowPrivate ?? false, secrets, source, archivedAt: null };
  await tx
    .insert(metricsSources)
    .values({ ...row, projectId })
    .onConflictDoUpdate({ target: metricsSources.projectId, set: row });
  await invalidate(tx, projectId, LIVE_KEYS);
}

export async function archiveMetricsSources(tx: Database, which: SQL): Promise<void> {
  const archived = await tx
    .update(metricsSources)
    .set({ archivedAt: now(), secrets: null })
    .where(and(which, isNull(metricsSources.archivedAt)))
    .returning({ projectId: metricsSources.projectId });
  for (const { projectId } of archived) await invalidate(tx, projectId, LIVE_KEYS);
}

/** The file takes over a source that was named in the panel. */
export async function syncFileMetricsSources(
  tx: Database,
  wanted: (MetricsSourceFields & { projectId: string })[],
): Promise<void> {
  await lock(tx, SOURCES_LOCK);
  await archiveMetricsSources(tx, eq(metricsSources.source, 'file'));
  for (const one of wanted) await saveMetricsSource(tx, one, 'file');
}
