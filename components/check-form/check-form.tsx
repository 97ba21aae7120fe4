'use client';

import type { ReactNode } from 'react';
import type { z } from 'zod';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import { valueAt, type Values } from '@/components/form/values';
import { Button } from '@/components/ui/button';
import { tryCheck } from '@/lib/checks/contracts';
import type { checkInput } from '@/lib/checks/input';
import { listHosts } from '@/lib/hosts/contracts';
import { draftCheck } from './draft';
import { TrialResult } from './trial-result';

export type CheckBody = z.input<typeof checkInput>;

interface CheckFormProps {
  /** Of the check being edited. */
  id?: string;
  initial?: Values;
  /** `suggestedName` is true when nobody typed the name. */
  onSave: (body: CheckBody, suggestedName: boolean) => Promise<unknown>;
  note?: ReactNode;
}

export function CheckForm({ id, initial, onSave, note }: CheckFormProps) {
  const form = useForm(initial);
  const trial = useWrite(tryCheck, { refresh: false });
  const hosts = useLazyRead(listHosts, { query: { sort: 'name' } }).data?.hosts.map(({ name }) => name);
  const { schema, fields, body } = draftCheck(form.values, { adding: !id, hosts });
  const tried = valueAt(trial.variables, ['body', 'target']) === form.values.target;
  return (
    <Form
      form={{ ...form, pending: form.pending && !trial.isPending }}
      fields={fields}
      submitLabel={id ? 'Save' : 'Add check'}
      onSubmit={() => form.attempt(schema, body, (valid) => onSave(valid, form.values.name == null))}
      actions={
        'target' in schema.shape && (
          <Button
            busy={trial.isPending}
            onClick={() =>
              void form.attempt(schema, body, (valid) => trial.mutateAsync({ query: { id }, body: valid }))
            }
          >
            {trial.isPending ? 'Testing…' : 'Test now'}
          </Button>
        )
      }
    >
      {note}
      <div role="status" className="empty:-mt-4">
        {trial.data && tried && <TrialResult trial={trial.data} />}
      </div>
    </Form>
  );
}
