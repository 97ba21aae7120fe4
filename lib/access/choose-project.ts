import { notFound } from '@/lib/platform/http/problem';
import { reaches, type Caller } from '@/lib/platform/operations/caller';
import type { ProjectChoice } from '@/lib/platform/operations/operation';
import { DEFAULT_PROJECT_ID } from './contracts';
import { findProject, recentProjects, type Project } from './projects';

/** The caller's own projects, and the members of the views among them, which it may only read. */
export function projectsOpenTo(caller: Caller, all: Project[]): (Project & { readOnly: boolean })[] {
  const throughViews = new Set(all.flatMap(({ id, members }) => (reaches(caller, id) && members) || []));
  return all
    .filter(({ id }) => reaches(caller, id) || throughViews.has(id))
    .map((project) => ({ ...project, readOnly: project.members !== null || !reaches(caller, project.id) }));
}

async function firstExisting(ids: string[]): Promise<Project | undefined> {
  for (const id of ids) {
    const project = await findProject(id);
    if (project) return project;
  }
  return undefined;
}

export async function chooseProject(caller: Caller, wanted: string | null): Promise<ProjectChoice> {
  if ((wanted ?? DEFAULT_PROJECT_ID) === DEFAULT_PROJECT_ID && reaches(caller, DEFAULT_PROJECT_ID)) {
    return { projectId: DEFAULT_PROJECT_ID, projectIds: [DEFAULT_PROJECT_ID] };
  }
  const project = await firstExisting(wanted === null ? (caller.projectIds ?? []) : [wanted]);
  if (!project) throw notFound('project');
  const { id, name, members } = project;
  const choice = { projectId: id, projectIds: members?.length ? members : [id] };
  if (reaches(caller, id)) {
    if (!members) return choice;
    return { ...choice, whyReadOnly: `"${name}" is a read-only view; write to one of its member projects` };
  }
  if (!projectsOpenTo(caller, await recentProjects()).some((open) => open.id === id))
    throw notFound('project');
  return { ...choice, whyReadOnly: `you reach "${name}" only through a view, which is read-only` };
}
