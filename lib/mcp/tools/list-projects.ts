import { z } from 'zod';
import { defineTool } from '../tool';

export const listProjects = defineTool({
  name: 'list_projects',
  description:
    'The projects you may read, as {name: id}. Needed only with several: then pass an id as project_id, or to select_project.',
  input: z.object({}),
  output: z.object({}).catchall(z.unknown()),
  run: async (_, { projects }) => Object.fromEntries((await projects()).map(({ name, id }) => [name, id])),
});
