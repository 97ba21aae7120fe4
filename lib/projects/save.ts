import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import { DEFAULT_PROJECT_ID, type projectFields } from '@/lib/access/contracts';
import { lockProjects, pickProject } from '@/lib/access/projects';
import { projects } from '@/lib/access/schema';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid, notFound, ownedByFile } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { EVERYTHING } from '@/lib/platform/live/events';
import { invalidate } from '@/lib/platform/live/invalidate';
import { announceRevocation } from '@/lib/platform/live/revocations';

type Fields = z.output<typeof projectFields>;
export type StoredProject = typeof projects.$inferSelect;

const isActive = ({ archivedAt }: StoredProject) => archivedAt === null;

/** The member's id, or why it cannot be one. */
export function findMember(all: StoredProject[], idOrName: string): { id: string } | { fault: string } {
  const member = pickProject(all.filter(isActive), idOrName);
  if (!member) return { fault: `names "${idOrName}", which is not a project` };
  return member.members ? { fault: `names "${member.name}", which is a view itself` } : member;
}

function memberIds(all: StoredProject[], given: string[]): string[] {
  const ids = given.map((idOrName) => {
    const member = findMember(all, idOrName);
    if ('fault' in member) throw invalid('members', member.fault);
    return member.id;
  });
  return [...new Set(ids)];
}

/** Open panels fetch everything again, and their streams prove that they still cover the same projects. */
export async function announceProjects(tx: Database): Promise<void> {
  await invalidate(tx, null, [EVERYTHING]);
  await announceRevocation(tx, EVERYTHING);
}

/** A project that the panel may change. */
export function editableProject(all: StoredProject[], idOrName: string): StoredProject {
  const project = pickProject(all.filter(isActive), idOrName);
  if (!project) throw notFound('project');
  if (project.inFile) throw ownedByFile('project');
  return project;
}

function nameTaken(other: StoredProject) {
  const by = isActive(other) ? 'another project' : 'a project that left kogut.toml';
  return invalid('name', `is taken by ${by}`, 409);
}

/** Under the name of a project that left kogut.toml, that one returns with its history. */
export async function addProject(tx: Database, { name, members }: Fields): Promise<string> {
  const all = await lockProjects(tx);
  const other = pickProject(all, name);
  if (other && (isActive(other) || (members && !other.members))) throw nameTaken(other);
  const id = other?.id ?? newId();
  const set = {
    name,
    members: members ? memberIds(all, members) : null,
    source: 'panel',
    archivedAt: null,
  } as const;
  await tx
    .insert(projects)
    .values({ ...set, id, createdAt: now() })
    .onConflictDoUpdate({ target: projects.id, set });
  await invalidate(tx, null, ['projects', 'settings']);
  return id;
}

export async function changeProject(
  tx: Database,
  idOrName: string,
  fields: Partial<Fields>,
): Promise<string> {
  const all = await lockProjects(tx);
  const project = editableProject(all, idOrName);
  const { name = project.name, members } = fields;
  const other = pickProject(all, name);
  if (other && other !== project) throw nameTaken(other);
  if (members && !project.members) {
    const which =
      project.id === DEFAULT_PROJECT_ID ? 'the default project' : 'a project that holds its own things';
    throw invalid('members', `${which} cannot become a view; create a new one`, 409);
  }
  await tx
    .update(projects)
    .set({ name, members: members ? memberIds(all, members) : project.members })
    .where(eq(projects.id, project.id));
  await announceProjects(tx);
  return project.id;
}
