import { z } from 'zod';
import { defineTool } from '../tool';

export const selectProject = defineTool({
  name: 'select_project',
  description:
    'Set the project of later calls that name none. Take the id from list_projects, then call list_incidents.',
  changes: { destructive: false, idempotent: true },
  input: z.object({ project_id: z.string() }),
  output: z.object({ project: z.string(), project_id: z.string(), hint: z.string() }),
  async run(_, { project, select }) {
    const { id, name } = await project();
    const { shared } = await select(id);
    const hint = shared
      ? `This connection has no session, so other agents with the same credential share this selection and can change it. Pass project_id "${id}" in each call to be unaffected.`
      : 'Selected for this session.';
    return { project: name, project_id: id, hint };
  },
});
