import { Pencil, Trash2 } from 'lucide-react';
import type { z } from 'zod';
import { Form } from '@/components/form/form';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { rightsChange } from '@/lib/access/people/contracts';
import { useRightsForm } from './use-rights-form';

interface RightsProps {
  current: Parameters<typeof useRightsForm>[0];
  onSave: (body: z.input<typeof rightsChange>) => Promise<unknown>;
}

function RightsForm({ current, onSave }: RightsProps) {
  const { form, fields, rights } = useRightsForm(current);
  return (
    <Form
      form={form}
      fields={fields}
      submitLabel="Save"
      onSubmit={() => form.attempt(rightsChange, rights, onSave)}
    />
  );
}

interface AccountActionsProps extends RightsProps {
  name: string;
  /** What removing it does. */
  loss: string;
  onRemove: () => Promise<unknown>;
}

/** What people and service accounts have in common: changing their rights, and removing them. */
export function AccountActions({ name, loss, current, onSave, onRemove }: AccountActionsProps) {
  return (
    <>
      <FormDialog
        title={`Edit ${name}`}
        description="A change takes effect at once."
        trigger={
          <Button size="icon" aria-label={`Edit ${name}`} title="Edit role and projects">
            <Pencil />
          </Button>
        }
      >
        {(close) => <RightsForm current={current} onSave={(body) => onSave(body).then(close)} />}
      </FormDialog>
      <ConfirmDialog
        title={`Remove ${name}?`}
        description={loss}
        confirmLabel="Remove"
        trigger={
          <Button size="icon" aria-label={`Remove ${name}`} title="Remove">
            <Trash2 />
          </Button>
        }
        onConfirm={onRemove}
      />
    </>
  );
}
