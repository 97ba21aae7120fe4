'use client';

import { z } from 'zod';
import { describeFields, type Field } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { useForm } from '@/components/form/use-form';
import { valuesOf } from '@/components/form/values';
import { readServer } from '@/lib/notify/channels/email/address';
import type { ChannelRow } from '@/lib/notify/contracts';
import { changeSchemaOf, channelSchemas, type channelInput } from '@/lib/notify/input';
import { privateHostOf } from './private-host';

function asStored(field: Field, hasServer: boolean): Field {
  const description = hasServer ? 'Changing the destination drops it, unless you enter it again.' : undefined;
  return { ...field, stored: true, prominent: true, description };
}

interface ChannelFormProps {
  kind: string;
  /** What a new channel is called, unless that is changed. */
  name?: string;
  /** Of the channel being edited. */
  stored?: NonNullable<ChannelRow['settings']>;
  onSave: (body: z.input<typeof channelInput>) => Promise<unknown>;
}

export function ChannelForm({ kind, name, stored, onSave }: ChannelFormProps) {
  const form = useForm(stored ?? { name });
  const schema = channelSchemas.find(({ shape }) => shape.kind.value === kind) ?? channelSchemas[0];
  const hasServer = 'allowPrivate' in schema.shape;
  const fields = describeFields(schema, { name: {} }).map((field) =>
    field.control === 'password' && stored?.hasSecret ? asStored(field, hasServer) : field,
  );
  const { url, smtp, allowPrivate } = form.values;
  // The API would store such a channel, and then fail every delivery.
  const blockedHost =
    hasServer &&
    !allowPrivate &&
    privateHostOf(typeof smtp === 'string' ? readServer(smtp.trim())?.host : url);
  const checked: z.ZodType = stored ? changeSchemaOf(schema) : schema;
  const deliverable = checked.check(
    z.refine(() => !blockedHost, {
      path: ['allowPrivate'],
      error: `turn this on to send to ${blockedHost}, which is a private address`,
      when: () => true,
    }),
  ) as typeof schema;
  return (
    <Form
      form={form}
      fields={stored ? fields.filter((field) => field.name !== 'name') : fields}
      submitLabel={stored ? 'Save' : 'Add channel'}
      onSubmit={() => form.attempt(deliverable, { ...valuesOf(fields, form.values), kind }, onSave)}
    />
  );
}
