import { DEFAULT_PROJECT_ID, projectFields } from '@/lib/access/contracts';
import { line } from '@/lib/platform/fields';
import { uniqueness } from './entries';
import type { TableReader } from './table-reader';

export const projectTable = projectFields.extend({
  id: line(100).optional().describe('Any text. While it stays, a new name keeps the history'),
});

/** Whether a member exists shows only when the file is applied, since the panel may have made it. */
export function readProjects(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  const read = tables.map((table, index) => reader.read(projectTable, table, ['project', index]));
  const views = new Set(read.flatMap((project) => (project?.members ? [project.name.toLowerCase()] : [])));
  return read.flatMap((project, index) => {
    if (!project) return [];
    const { id, name, members } = project;
    const path = ['project', index];
    once(['name', name.toLowerCase()], [...path, 'name'], 'is used by another project');
    if (id) once(['id', id], [...path, 'id'], 'is used by another project');
    if (members && [id, name.toLowerCase()].includes(DEFAULT_PROJECT_ID))
      reader.fault([...path, 'members'], 'cannot be given to the default project');
    members?.forEach((member, at) => {
      if (views.has(member.toLowerCase()))
        reader.fault([...path, 'members', at], `names "${member}", which is a view itself`);
    });
    return [project];
  });
}
