'use client';

import type { ReactNode } from 'react';
import type { z } from 'zod';
import { describeFields, type Field } from './fields';
import { Form } from './form';
import { useForm } from './use-form';
import type { Values } from './values';

interface SchemaFormProps<Schema extends z.ZodType> {
  schema: Schema;
  overrides?: Record<string, Partial<Field>>;
  /** Fields that are sent as `initial` has them, and not shown. */
  hidden?: string[];
  initial?: Values;
  submitLabel: string;
  onSubmit: (body: z.input<Schema>) => Promise<unknown>;
  actions?: ReactNode;
}

/** The whole form for a body whose fields do not depend on each other. */
export function SchemaForm<Schema extends z.ZodType>(props: SchemaFormProps<Schema>) {
  const { schema, overrides, hidden, initial, onSubmit, ...rest } = props;
  const form = useForm(initial);
  const fields = describeFields(schema, overrides).filter(({ name }) => !hidden?.includes(name));
  return (
    <Form
      {...rest}
      form={form}
      fields={fields}
      onSubmit={() => form.attempt(schema, form.values, onSubmit)}
    />
  );
}
