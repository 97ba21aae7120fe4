import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { addChange } from '@/lib/changes/contracts';

export function MarkChangeButton({ service, host }: { service?: string; host?: string }) {
  const add = useWrite(addChange);
  return (
    <FormDialog
      title="Mark a change"
      description="Something that was done just now, such as a migration or a feature flag."
      trigger={<Button variant={host ? 'secondary' : 'primary'}>Mark a change</Button>}
    >
      {(close) => (
        <SchemaForm
          schema={addChange.body}
          hidden={['ts', 'by', host ? 'service' : 'host']}
          initial={host ? { host } : { service }}
          submitLabel="Mark it"
          onSubmit={(body) => add.mutateAsync({ body }).then(close)}
        />
      )}
    </FormDialog>
  );
}
