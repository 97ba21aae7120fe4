import { KeyRound } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { LockedNotice } from '@/components/ui/locked-notice';
import {
  createServiceKey,
  deleteServiceAccount,
  revokeServiceKey,
  updateServiceAccount,
  type ServiceAccountRow,
} from '@/lib/access/service-accounts/contracts';
import { Item } from '../item-list';
import { ShownOnce } from '../shown-once';
import { Usage } from '../usage';
import { AccountActions } from './account-actions';
import { describeLimit } from './use-rights-form';

function NewKey({ id, onDone }: { id: string; onDone: () => void }) {
  const create = useWrite(createServiceKey);
  if (create.data) return <ShownOnce name="Key" secret={create.data.key} reads onDone={onDone} />;
  return (
    <SchemaForm
      schema={createServiceKey.body}
      overrides={{
        description: { prominent: true, description: 'Where it is used, so that you know which to revoke.' },
      }}
      submitLabel="Create key"
      onSubmit={(body) => create.mutateAsync({ params: { id }, body })}
    />
  );
}

function KeyLine({ apiKey, managed }: { apiKey: ServiceAccountRow['keys'][number]; managed: boolean }) {
  const revoke = useWrite(revokeServiceKey);
  const name = apiKey.description ?? 'Unnamed key';
  return (
    <p className="flex flex-wrap items-center gap-x-2">
      <span className="text-ink">{name}</span>
      <span>
        <Usage {...apiKey} />
      </span>
      {!managed && (
        <ConfirmDialog
          title={`Revoke ${name}?`}
          description="Whatever uses this key is refused from now on."
          confirmLabel="Revoke"
          trigger={
            <Button size="sm" variant="ghost" aria-label={`Revoke ${name}`}>
              Revoke
            </Button>
          }
          onConfirm={() => revoke.mutateAsync({ params: { id: apiKey.id } })}
        />
      )}
    </p>
  );
}

export function ServiceAccountItem({ account }: { account: ServiceAccountRow }) {
  const { id, name, role, projects, managed, keys } = account;
  const update = useWrite(updateServiceAccount);
  const remove = useWrite(deleteServiceAccount);
  const actions = (
    <>
      <FormDialog
        title={`Create a key for ${name}`}
        trigger={
          <Button size="icon" aria-label={`Create a key for ${name}`} title="Create a key">
            <KeyRound />
          </Button>
        }
      >
        {(close) => <NewKey id={id} onDone={close} />}
      </FormDialog>
      <AccountActions
        name={name}
        loss="Its keys are refused from now on."
        current={account}
        onSave={(body) => update.mutateAsync({ params: { id }, body })}
        onRemove={() => remove.mutateAsync({ params: { id } })}
      />
    </>
  );
  return (
    <Item name={name} badges={<Badge>{role}</Badge>} actions={!managed && actions}>
      <p>
        {describeLimit(projects)}
        {keys.length === 0 && ' · no key yet'}
      </p>
      {keys.map((apiKey) => (
        <KeyLine key={apiKey.id} apiKey={apiKey} managed={managed} />
      ))}
      {managed && <LockedNotice what="service account" />}
    </Item>
  );
}
