import { and, eq, inArray, isNull } from 'drizzle-orm';
import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { ensureProjects, lockProjects, pickProject, readProjects } from '@/lib/access/projects';
import { projects } from '@/lib/access/schema';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid, Problem } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { announceProjects, findMember, type StoredProject } from './save';
import { tablesWith } from './tables';

interface FileProject {
  id?: string;
  name: string;
  members?: string[] | null;
}

/** Whether anything that is not archived belongs to it or is limited to it, or metrics still arrive. */
async function isInUse(tx: Database, id: string): Promise<boolean> {
  const sql = tx.$client;
  const live = (table: string) => sql`select from ${sql(table)} where archived_at is null`;
  const uses = [
    ...(await tablesWith(tx, 'project_id', 'archived_at')).map(
      (table) => sql`${live(table)} and project_id = ${id}`,
    ),
    ...(await tablesWith(tx, 'project_ids', 'archived_at')).map(
      (table) => sql`${live(table)} and ${id} = any(project_ids)`,
    ),
    sql`select from bulletins where project_id = ${id}`,
    sql`select from series_usage where project_id = ${id} and until > ${now()} and leases > 0`,
  ];
  const found = await sql`${uses.reduce((all, use) => sql`${all} union all ${use}`)} limit 1`;
  return found.count > 0;
}

/** The stored project that each entry continues: by id first, so that a name never takes what an id claims. */
function match(wanted: FileProject[], stored: StoredProject[]): (StoredProject | undefined)[] {
  const byId = wanted.map(({ id }) =>
    id
      ? (stored.find(({ fileId }) => fileId === id) ?? stored.find((project) => project.id === id))
      : undefined,
  );
  const others = stored.filter((project) => !byId.includes(project));
  return wanted.map(({ name }, index) => {
    const project = byId[index];
    const namesake = pickProject(others, name);
    if (project && namesake) throw invalid(`project.${index}.name`, 'is taken by another project', 409);
    if (project && byId.indexOf(project) < index)
      throw invalid(`project.${index}.id`, 'names a project twice', 409);
    return project ?? namesake;
  });
}

async function define(tx: Database, wanted: FileProject[]): Promise<string[]> {
  const matches = match(wanted, await lockProjects(tx));
  const ids = matches.map((project) => project?.id ?? newId());
  await tx.update(projects).set({ inFile: false }).where(eq(projects.inFile, true));
  // Names are given up first: two projects may be swapping them.
  await tx.update(projects).set({ name: projects.id }).where(inArray(projects.id, ids));
  for (const [index, { id: fileId = null, name, members }] of wanted.entries()) {
    const row = {
      name,
      fileId,
      members: members ? [] : null,
      source: 'file' as const,
      inFile: true,
      archivedAt: null,
    };
    await tx
      .insert(projects)
      .values({ ...row, id: ids[index]!, createdAt: now() })
      .onConflictDoUpdate({ target: projects.id, set: row });
  }
  return ids;
}

async function setMembers(tx: Database, wanted: FileProject[], ids: string[]): Promise<void> {
  await ensureProjects(
    tx,
    wanted.flatMap(({ members }) => members ?? []),
    'file',
  );
  const all = await lockProjects(tx);
  for (const [index, { members }] of wanted.entries()) {
    if (!members) continue;
    const memberIds = members.map((name, at) => {
      const member = findMember(all, name);
      if ('fault' in member) throw invalid(`project.${index}.members.${at}`, member.fault);
      return member.id;
    });
    await tx
      .update(projects)
      .set({ members: [...new Set(memberIds)] })
      .where(eq(projects.id, ids[index]!));
  }
}

/** A view would hide whatever the project holds, while that went on running. */
async function assertViewsAreEmpty(tx: Database, wanted: FileProject[], ids: string[]): Promise<void> {
  const sql = tx.$client;
  const tables = (await tablesWith(tx, 'project_id', 'archived_at')).filter((table) => table !== 'tokens');
  for (const [index, id] of ids.entries()) {
    if (!wanted[index]!.members) continue;
    let holdsThings = id === DEFAULT_PROJECT_ID;
    for (const table of tables) {
      holdsThings ||=
        (await sql`select from ${sql(table)} where project_id = ${id} and archived_at is null limit 1`)
          .count > 0;
    }
    if (holdsThings)
      throw invalid(
        `project.${index}.members`,
        'cannot be given to a project that holds things of its own',
        409,
      );
  }
}

/** What left the file is archived, unless it is still in use: then the panel takes it over. */
async function release(tx: Database): Promise<void> {
  const left = await tx
    .select({ id: projects.id })
    .from(projects)
    .where(and(eq(projects.source, 'file'), eq(projects.inFile, false), isNull(projects.archivedAt)));
  for (const { id } of left) {
    const stays = id === DEFAULT_PROJECT_ID || (await isInUse(tx, id));
    await tx
      .update(projects)
      .set(stays ? { source: 'panel' } : { archivedAt: now() })
      .where(eq(projects.id, id));
  }
}

/**
 * Defines the file's projects and those that its entries are `placedIn`, and gives the ids of the latter.
 * Call `finish` once the rest of the file is applied.
 */
export async function syncFileProjects(tx: Database, wanted: FileProject[], placedIn: Iterable<string>) {
  const before = JSON.stringify(await readProjects(tx));
  const ids = await define(tx, wanted);
  const projectIds = await ensureProjects(tx, placedIn, 'file');
  await setMembers(tx, wanted, ids);
  const holders = new Set(projectIds.values());
  const view = (await readProjects(tx)).find(({ id, members }) => members && holders.has(id));
  if (view) throw new Problem(409, `project "${view.name}" is a read-only view, so nothing can be put in it`);

  async function finish(): Promise<void> {
    await assertViewsAreEmpty(tx, wanted, ids);
    await release(tx);
    if (JSON.stringify(await readProjects(tx)) !== before) await announceProjects(tx);
  }
  return { projectIds, finish };
}
