'use client';

import { z } from 'zod';
import { choiceField, describeFields, titleFromName, type Field } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import { valuesOf } from '@/components/form/values';
import type { ChannelRow } from '@/lib/notify/contracts';
import { channelSchemas, type channelInput } from '@/lib/notify/input';
import { privateHostOf } from './private-host';

const kindField = choiceField(
  'kind',
  channelSchemas.map((schema) => {
    const kind = schema.shape.kind.value;
    return { value: kind, label: schema.shape.kind.meta()?.title ?? titleFromName(kind) };
  }),
);

const STORED_SECRET: Partial<Field> = {
  stored: true,
  prominent: true,
  description: 'Changing the destination drops it, unless you enter it again.',
};

interface ChannelFormProps {
  /** Of the channel being edited. */
  stored?: NonNullable<ChannelRow['settings']>;
  onSave: (body: z.input<typeof channelInput>) => Promise<unknown>;
}

export function ChannelForm({ stored, onSave }: ChannelFormProps) {
  const form = useForm(stored ?? { kind: kindField.choices[0]?.value });
  const schema =
    channelSchemas.find(({ shape }) => shape.kind.value === form.values.kind) ?? channelSchemas[0];
  const own = describeFields(schema, { name: {} }).map((field) =>
    field.control === 'password' && stored?.hasSecret ? { ...field, ...STORED_SECRET } : field,
  );
  const body = { ...valuesOf(own, form.values), kind: schema.shape.kind.value };
  const choosing = channelSchemas.length > 1 ? [kindField] : [];
  // The API would store such a channel, and then fail every delivery.
  const blockedHost =
    'allowPrivate' in schema.shape && !form.values.allowPrivate && privateHostOf(form.values.url);
  const deliverable = schema.check(
    z.refine(() => !blockedHost, {
      path: ['allowPrivate'],
      error: `turn this on to send to ${blockedHost}, which is a private address`,
      when: () => true,
    }),
  );
  return (
    <Form
      form={form}
      fields={stored ? own.filter(({ name }) => name !== 'name') : [...choosing, ...own]}
      submitLabel={stored ? 'Save' : 'Add channel'}
      onSubmit={() => form.attempt(deliverable, body, onSave)}
    />
  );
}
