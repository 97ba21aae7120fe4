'use client';

import { Pencil } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import type { getService } from '@/lib/overview/contracts';
import type { Output } from '@/lib/platform/operations/contract';
import { saveService, serviceFields } from '@/lib/services/contracts';
import { SERVICE_HINTS } from './service-fields';

export function EditServiceButton({ service }: { service: Output<typeof getService> }) {
  const { name, dependsOn, publicName, group, hosts, repo, deployWatchMs, slo } = service;
  const save = useWrite(saveService);
  return (
    <FormDialog
      title={`Edit ${name}`}
      trigger={
        <Button>
          <Pencil />
          Edit
        </Button>
      }
    >
      {(close) => (
        <SchemaForm
          schema={serviceFields}
          overrides={SERVICE_HINTS}
          initial={{ dependsOn, public: service.public, publicName, group, hosts, repo, deployWatchMs, slo }}
          submitLabel="Save"
          onSubmit={(body) => save.mutateAsync({ params: { name }, body }).then(close)}
        />
      )}
    </FormDialog>
  );
}
