import { setTimeout as pause } from 'node:timers/promises';
import { projectsOpenTo } from '@/lib/access/choose-project';
import * as contracts from '@/lib/access/contracts';
import { activeProjects, PROJECTS_TRUSTED_MS } from '@/lib/access/projects';
import { transaction } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { Caller } from '@/lib/platform/operations/caller';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { deleteProject } from './delete';
import { addProject, changeProject } from './save';

async function rowOf(caller: Caller, id: string) {
  const row = projectsOpenTo(caller, await activeProjects()).find((project) => project.id === id);
  if (!row) throw notFound('project');
  return row;
}

// Timers may fire a millisecond early.
const untilEveryProcessKnows = () => pause(PROJECTS_TRUSTED_MS + 2);

export const projectOperations: Operation[] = [
  implement(contracts.listProjects, async (_, { caller }) => ({
    projects: projectsOpenTo(caller, await activeProjects()),
  })),

  implement(contracts.createProject, async ({ body }, { caller }) =>
    rowOf(caller, await transaction((tx) => addProject(tx, body))),
  ),

  implement(contracts.changeProject, async ({ params, body }, { caller }) => {
    const id = await transaction((tx) => changeProject(tx, params.id, body));
    await untilEveryProcessKnows();
    return rowOf(caller, id);
  }),

  implement(contracts.deleteProject, async ({ params }) => {
    await transaction((tx) => deleteProject(tx, params.id));
    await untilEveryProcessKnows();
  }),
];
