import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { ValueInput, type ControlProps, type Labelling } from './inputs';
import { valueAt } from './values';

/** A stored secret: null keeps it, text replaces it, and empty text removes an optional one. */
export function SecretInput({ form, field, path, ...labelling }: ControlProps & Labelling) {
  const [replacing, setReplacing] = useState(false);
  const removed = valueAt(form.values, path) === '';
  function keep() {
    setReplacing(false);
    form.set(path, null);
  }
  return (
    <div className="flex items-center gap-2">
      {replacing ? (
        <ValueInput
          {...labelling}
          autoFocus
          form={form}
          path={path}
          field={{ ...field, placeholder: 'The new value', blank: null }}
        />
      ) : (
        <output
          {...labelling}
          tabIndex={-1}
          className="flex h-9 min-w-0 flex-1 items-center rounded-lg bg-ink/6 px-2.5 text-muted"
        >
          {removed ? 'Removed on saving' : 'Kept as it is'}
        </output>
      )}
      <Button onClick={replacing || removed ? keep : () => setReplacing(true)}>
        {replacing || removed ? 'Keep' : 'Replace'}
      </Button>
      {!replacing && !removed && !field.required && (
        <Button onClick={() => form.set(path, '')}>Remove</Button>
      )}
    </div>
  );
}
