import { z } from 'zod';
import { useRead } from '@/components/data/use-read';
import { choiceField, describeFields, type Field } from '@/components/form/fields';
import { useForm } from '@/components/form/use-form';
import { listProjects } from '@/lib/access/contracts';
import { ROLES, type Role } from '@/lib/platform/operations/caller';

const ROLE_LABELS: Record<Role, string> = {
  admin: 'Admin: also people, tokens and projects',
  editor: 'Editor: changes checks and channels',
  viewer: 'Viewer: only looks',
};

const ROLE_FIELD = choiceField(
  'role',
  ROLES.map((value) => ({ value, label: ROLE_LABELS[value] })),
  { short: false },
);
const BOX = describeFields(z.object({ box: z.boolean() }))[0]!;

export function checkbox(name: string, title: string, description?: string): Field {
  return { ...BOX, name, title, description, required: false };
}

export function describeLimit(projects: string[] | null): string {
  if (!projects) return 'All projects';
  return projects.length > 0 ? `Only ${projects.join(', ')}` : 'No project';
}

/** A form with a role and a box for each project. `rights` is what they say, as the API takes it. */
export function useRightsForm(current: { role: Role; projects: string[] | null }) {
  const { projects } = useRead(listProjects, {}).data;
  const boxOf = (id: string) => `project-${id}`;
  const form = useForm({
    role: current.role,
    limited: current.projects !== null,
    ...Object.fromEntries(
      projects.map(({ id, name }) => [boxOf(id), current.projects?.includes(name) ?? false]),
    ),
  });
  const { role, limited } = form.values;
  const fields = [
    ROLE_FIELD,
    checkbox('limited', 'Limit to some projects'),
    ...(limited ? projects.map(({ id, name }) => checkbox(boxOf(id), name)) : []),
  ];
  const ticked = projects.map(({ id }) => id).filter((id) => form.values[boxOf(id)]);
  return { form, fields, rights: { role, projects: limited ? ticked : null } };
}
