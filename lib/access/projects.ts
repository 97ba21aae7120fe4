import { asc, inArray, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, lock, type Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { DEFAULT_PROJECT_ID } from './contracts';
import { projects } from './schema';

export interface Project {
  id: string;
  name: string;
  /** A view's members that exist now; null for a project that holds things itself. */
  members: string[] | null;
  managed: boolean;
}

/** How long a process goes by one reading of the projects. Changing or deleting one waits this out. */
export const PROJECTS_TRUSTED_MS = 100;

const readings = new WeakMap<Database, { began: number; all: Promise<Project[]> }>();

/** By id, or by name in any letter case. */
export function pickProject<P extends { id: string; name: string }>(
  all: P[],
  idOrName: string,
): P | undefined {
  const typed = idOrName.trim().toLowerCase();
  return all.find(({ id }) => id === typed) ?? all.find(({ name }) => name.toLowerCase() === typed);
}

export async function readProjects(tx: Database): Promise<Project[]> {
  const all = await tx
    .select({ id: projects.id, name: projects.name, members: projects.members, managed: projects.inFile })
    .from(projects)
    .where(isNull(projects.archivedAt))
    .orderBy(asc(projects.createdAt), asc(projects.name));
  const holders = new Set(all.filter(({ members }) => !members).map(({ id }) => id));
  return all.map((project) => ({
    ...project,
    members: project.members?.filter((id) => holders.has(id)) ?? null,
  }));
}

export function activeProjects(): Promise<Project[]> {
  const reading = { began: performance.now(), all: readProjects(db()) };
  readings.set(db(), reading);
  return reading.all;
}

export function recentProjects(): Promise<Project[]> {
  const last = readings.get(db());
  return last && performance.now() - last.began < PROJECTS_TRUSTED_MS ? last.all : activeProjects();
}

/** A miss always asks the database, so a new project is found at once. */
export async function findProject(idOrName: string): Promise<Project | undefined> {
  return pickProject(await recentProjects(), idOrName) ?? pickProject(await activeProjects(), idOrName);
}

/** Every project that is not deleted, archived ones too, locked against other changes. */
export async function lockProjects(tx: Database) {
  await lock(tx, 'projects');
  return tx.select().from(projects).where(isNull(projects.deletedAt));
}

export async function ensureDefaultProject(tx: Database): Promise<void> {
  await tx
    .insert(projects)
    .values({ id: DEFAULT_PROJECT_ID, name: DEFAULT_PROJECT_ID, source: 'panel', createdAt: now() })
    .onConflictDoNothing();
}

/** The id of each name, as it was given. Missing projects are created and archived ones return. */
export async function ensureProjects(
  tx: Database,
  names: Iterable<string>,
  source: Source,
): Promise<Map<string, string>> {
  const all: Pick<typeof projects.$inferSelect, 'id' | 'name' | 'source' | 'createdAt' | 'archivedAt'>[] =
    await lockProjects(tx);
  const storedCount = all.length;
  const ids = new Map<string, string>();
  const returning: string[] = [];
  for (const name of new Set(names)) {
    const known = pickProject(all, name);
    const project = known ?? { id: newId(), name: name.trim(), source, createdAt: now(), archivedAt: null };
    if (!known) all.push(project);
    if (project.archivedAt !== null) returning.push(project.id);
    ids.set(name, project.id);
  }
  const added = all.slice(storedCount);
  if (added.length > 0) await tx.insert(projects).values(added);
  if (returning.length > 0) {
    await tx.update(projects).set({ archivedAt: null }).where(inArray(projects.id, returning));
  }
  if (source === 'file') {
    // Under its id the default project is found whatever it is called, and it cannot be deleted.
    const named = [...ids]
      .filter(([name]) => name.trim().toLowerCase() !== DEFAULT_PROJECT_ID)
      .map(([, id]) => id);
    await tx.update(projects).set({ inFile: true }).where(inArray(projects.id, named));
  }
  if (added.length + returning.length > 0) await invalidate(tx, null, ['projects', 'settings']);
  return ids;
}
