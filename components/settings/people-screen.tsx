'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { SchemaForm } from '@/components/form/schema-form';
import { Badge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page-header';
import { Time } from '@/components/ui/time';
import { createUser } from '@/lib/access/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { ROLES, type Role } from '@/lib/platform/operations/caller';
import { AddDialog } from './add-dialog';
import { AdminsOnly } from './admins-only';
import { Item, ItemList } from './item-list';

const ROLE_LABELS: Record<Role, string> = {
  admin: 'Admin: also people, tokens and projects',
  editor: 'Editor: changes checks and channels',
  viewer: 'Viewer: only looks',
};

function AddPersonButton() {
  const create = useWrite(createUser);
  return (
    <AddDialog
      label="Add person"
      title="Add a person"
      description="kogut sends no invitation: tell them the password yourself."
    >
      {(close) => (
        <SchemaForm
          schema={createUser.body}
          overrides={{
            email: {},
            password: { control: 'password', description: 'At least 8 characters.' },
            role: { short: false, choices: ROLES.map((value) => ({ value, label: ROLE_LABELS[value] })) },
          }}
          initial={{ role: 'viewer' }}
          submitLabel="Add person"
          onSubmit={(body) => create.mutateAsync({ body }).then(close)}
        />
      )}
    </AddDialog>
  );
}

export function PeopleScreen() {
  const { users } = useRead(getSettings, {}).data;
  const viewer = useViewer();
  if (!users) return <AdminsOnly what="people" />;
  return (
    <>
      <PageHeader
        title={users.length === 1 ? 'Only you can sign in' : `${users.length} people can sign in`}
        description={
          <>
            To replace a lost password, run <code>kogut reset-password EMAIL</code> on the server.
          </>
        }
        actions={<AddPersonButton />}
      />
      <ItemList label="People">
        {users.map(({ id, email, role, createdAt }) => (
          <Item
            key={id}
            name={email}
            badges={<Badge>{email === viewer?.email ? `${role} (you)` : role}</Badge>}
          >
            <p>
              Added <Time at={createdAt} />
            </p>
          </Item>
        ))}
      </ItemList>
    </>
  );
}
