'use client';

import { Plus } from 'lucide-react';
import { useNavigate } from '@/components/data/link';
import { checkPath } from '@/components/data/paths';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { CheckForm } from './check-form';
import { useAddCheck } from './use-add-check';

export function AddCheckButton({ service }: { service?: string }) {
  const addCheck = useAddCheck();
  const navigate = useNavigate();
  return (
    <FormDialog
      title={service ? `Add a check to ${service}` : 'Add a check'}
      description="Type the address; kogut fills in the rest."
      trigger={
        <Button variant="primary">
          <Plus />
          Add check
        </Button>
      }
    >
      {(close) => (
        <CheckForm
          initial={{ service }}
          onSave={async (body, suggestedName) => {
            const { id } = await addCheck(body, suggestedName);
            close();
            // A service's page shows the new check itself.
            if (!service) navigate(checkPath(id));
          }}
        />
      )}
    </FormDialog>
  );
}
