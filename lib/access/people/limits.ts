import { arrayContains, isNull, sql } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { EVERYTHING } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { announceRevocation } from '@/lib/platform/live/revocations';
import { findProject } from '../projects';
import { projects, users } from '../schema';
import { serviceAccounts } from '../service-accounts/schema';

/** The ids of the projects named in a request. Null and undefined pass through. */
export async function resolveLimit(given: string[] | null | undefined) {
  if (!given) return given;
  const ids = new Set<string>();
  for (const idOrName of given) {
    const project = await findProject(idOrName);
    if (!project) throw invalid('projects', `"${idOrName}" is not the id or name of a project`);
    ids.add(project.id);
  }
  return [...ids];
}

/** Turns stored limits into the names of the projects that still exist. */
export async function limitNamer(database: Database) {
  const all = await database.select().from(projects).where(isNull(projects.archivedAt));
  const names = new Map(all.map(({ id, name }) => [id, name]));
  return (projectIds: string[] | null) => projectIds && projectIds.flatMap((id) => names.get(id) ?? []);
}

/** Makes a change of rights reach open streams and open panels. */
export async function announceRights(tx: Database, callerId = EVERYTHING): Promise<void> {
  await announceRevocation(tx, callerId);
  await invalidate(tx, null, ['settings', 'projects']);
}

/** An account that loses its last project keeps an empty list, which reaches nothing. */
export async function dropProjectFromAccounts(tx: Database, projectId: string): Promise<void> {
  for (const table of [users, serviceAccounts]) {
    await tx
      .update(table)
      .set({ projectIds: sql`array_remove(${table.projectIds}, ${projectId})` })
      .where(arrayContains(table.projectIds, [projectId]));
  }
  await announceRights(tx);
}
