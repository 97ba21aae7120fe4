import { ChevronRight } from 'lucide-react';
import { FieldGrid } from './field-grid';
import type { Field } from './fields';
import type { FormState } from './use-form';

export function FoldedFields({ form, fields, label }: { form: FormState; fields: Field[]; label: string }) {
  return (
    <details className="group">
      <summary className="flex w-fit list-none items-center gap-1 rounded py-0.5 font-medium text-muted hover:text-ink [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-4 transition-transform group-open:rotate-90" />
        {label}
      </summary>
      <div className="mt-3">
        <FieldGrid form={form} fields={fields} path={[]} />
      </div>
    </details>
  );
}
