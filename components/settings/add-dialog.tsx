'use client';

import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';

type AddDialogProps = Omit<ComponentProps<typeof FormDialog>, 'trigger'> & { label: string };

/** A screen's main button, and the form that it opens. */
export function AddDialog({ label, ...dialog }: AddDialogProps) {
  const trigger = (
    <Button variant="primary">
      <Plus />
      {label}
    </Button>
  );
  return <FormDialog {...dialog} trigger={trigger} />;
}
