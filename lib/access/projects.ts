import { asc, inArray, isNull } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, lock, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import type { Source } from '@/lib/platform/fields';
import { invalid } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { DEFAULT_PROJECT_ID } from './contracts';
import { projects } from './schema';

interface Project {
  id: string;
  name: string;
}

const CACHE_MS = 2 * SECOND;

const snapshots = new WeakMap<Database, { takenAt: number; all: Project[] }>();

function pick<P extends Project>(all: P[], idOrName: string): P | undefined {
  const typed = idOrName.trim().toLowerCase();
  return all.find(({ id }) => id === typed) ?? all.find(({ name }) => name.toLowerCase() === typed);
}

export async function activeProjects(): Promise<Project[]> {
  const all = await db()
    .select({ id: projects.id, name: projects.name })
    .from(projects)
    .where(isNull(projects.archivedAt))
    .orderBy(asc(projects.createdAt), asc(projects.name));
  snapshots.set(db(), { takenAt: performance.now(), all });
  return all;
}

/** By id, or by name in any letter case. A miss always asks the database, so a new project is found at once. */
export async function findProject(idOrName: string): Promise<Project | undefined> {
  const snapshot = snapshots.get(db());
  const recent = snapshot && performance.now() - snapshot.takenAt < CACHE_MS ? snapshot.all : [];
  return pick(recent, idOrName) ?? pick(await activeProjects(), idOrName);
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
  await lock(tx, 'projects');
  const all = await tx.select().from(projects);
  const storedCount = all.length;
  const ids = new Map<string, string>();
  const returning: string[] = [];
  for (const name of new Set(names)) {
    const known = pick(all, name);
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
  if (added.length + returning.length > 0) await invalidate(tx, null, ['projects', 'settings']);
  return ids;
}

export async function addProject(tx: Database, name: string): Promise<Project> {
  await lock(tx, 'projects');
  if (pick(await tx.select().from(projects), name)) throw invalid('name', 'is taken by another project', 409);
  const project = { id: newId(), name };
  await tx.insert(projects).values({ ...project, source: 'panel', createdAt: now() });
  await invalidate(tx, null, ['projects', 'settings']);
  return project;
}
