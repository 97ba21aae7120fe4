'use client';

import { Plus } from 'lucide-react';
import { useNavigate } from '@/components/data/link';
import { checkPath } from '@/components/data/paths';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { NewCheck } from './new-check';

export function AddCheckButton({ service }: { service?: string }) {
  const navigate = useNavigate();
  return (
    <FormDialog
      title={service ? `Add a check to ${service}` : 'Add a check'}
      trigger={
        <Button variant="primary">
          <Plus />
          Add check
        </Button>
      }
    >
      {(close) => (
        <NewCheck
          service={service}
          onAdded={(id) => {
            close();
            // A service's page shows the new check itself.
            if (!service) navigate(checkPath(id));
          }}
        />
      )}
    </FormDialog>
  );
}
