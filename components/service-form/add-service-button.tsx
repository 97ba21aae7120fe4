'use client';

import { Plus } from 'lucide-react';
import { call, statusOf } from '@/components/data/call';
import { useNavigate } from '@/components/data/link';
import { servicePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { FormDialog } from '@/components/form/form-dialog';
import { useForm } from '@/components/form/use-form';
import { Button } from '@/components/ui/button';
import { getService } from '@/lib/overview/contracts';
import { saveService, serviceFields, serviceName } from '@/lib/services/contracts';
import { SERVICE_HINTS } from './service-fields';

const newService = serviceFields.extend({ name: serviceName });

async function exists(name: string, project: string | undefined): Promise<boolean> {
  try {
    await call(getService, { params: { name }, query: { limit: 1 } }, { project });
    return true;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

function NewServiceForm({ onAdded }: { onAdded: (name: string) => void }) {
  const form = useForm();
  const project = useViewer()?.project;
  const save = useWrite(saveService, { refresh: false });
  const add = () =>
    form.attempt(newService, form.values, async ({ name: typed, ...body }) => {
      const name = serviceName.parse(typed);
      // The same operation changes a service, so a taken name would overwrite its fields.
      if (await exists(name, project))
        form.refuse([{ field: 'name', message: 'another service has this name' }]);
      else onAdded((await save.mutateAsync({ params: { name }, body })).name);
    });
  const fields = describeFields(newService, SERVICE_HINTS);
  return <Form form={form} fields={fields} submitLabel="Add service" onSubmit={add} />;
}

export function AddServiceButton() {
  const navigate = useNavigate();
  return (
    <FormDialog
      title="Add a service"
      description="A service groups checks. Adding a check also creates its service."
      trigger={
        <Button>
          <Plus />
          Add service
        </Button>
      }
    >
      {(close) => (
        <NewServiceForm
          onAdded={(name) => {
            close();
            navigate(servicePath(name));
          }}
        />
      )}
    </FormDialog>
  );
}
