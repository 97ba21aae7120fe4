import { RectangleEllipsis } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { LockedNotice } from '@/components/ui/locked-notice';
import { Time } from '@/components/ui/time';
import type { UserRow } from '@/lib/access/contracts';
import { deleteUser, setUserPassword, updateUser } from '@/lib/access/people/contracts';
import { Item } from '../item-list';
import { AccountActions } from './account-actions';
import { describeLimit } from './use-rights-form';

function SetPasswordButton({ id, email }: UserRow) {
  const save = useWrite(setUserPassword);
  return (
    <FormDialog
      title={`Set a password for ${email}`}
      description="They are signed out everywhere. Tell them the new password yourself."
      trigger={
        <Button size="icon" aria-label={`Set a password for ${email}`} title="Set a password">
          <RectangleEllipsis />
        </Button>
      }
    >
      {(close) => (
        <SchemaForm
          schema={setUserPassword.body}
          overrides={{ password: { control: 'password', description: 'At least 8 characters.' } }}
          submitLabel="Set password"
          onSubmit={(body) => save.mutateAsync({ params: { id }, body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

export function PersonItem({ user }: { user: UserRow }) {
  const { id, email, role, projects, password, managed, createdAt } = user;
  const isViewer = email === useViewer()?.email;
  const update = useWrite(updateUser);
  const remove = useWrite(deleteUser);
  const actions = (
    <>
      {password !== 'file' && !isViewer && <SetPasswordButton {...user} />}
      {!managed && (
        <AccountActions
          name={email}
          loss="They are signed out everywhere at once. What they made stays."
          current={user}
          onSave={(body) => update.mutateAsync({ params: { id }, body })}
          onRemove={() => remove.mutateAsync({ params: { id } })}
        />
      )}
    </>
  );
  return (
    <Item name={email} badges={<Badge>{isViewer ? `${role} (you)` : role}</Badge>} actions={actions}>
      <p>
        {describeLimit(projects)} · {password === 'none' && 'single sign-on only · '}added{' '}
        <Time at={createdAt} />
      </p>
      {managed && <LockedNotice what="person" />}
    </Item>
  );
}
