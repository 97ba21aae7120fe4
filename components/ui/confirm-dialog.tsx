'use client';

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { ErrorText } from './error-text';

interface ConfirmDialogProps {
  trigger: ReactNode;
  title: string;
  /** What will be lost. */
  description: ReactNode;
  confirmLabel?: string;
  /** The dialog closes when this resolves, and shows why when it rejects. */
  onConfirm: () => Promise<unknown>;
}

export function ConfirmDialog({ confirmLabel = 'Delete', onConfirm, ...dialog }: ConfirmDialogProps) {
  const [open, setOpen] = useState(false);
  const action = useMutation({ mutationFn: onConfirm, onSuccess: () => setOpen(false) });
  function toggle(next: boolean) {
    action.reset();
    setOpen(next);
  }
  return (
    <Dialog {...dialog} open={open} onOpenChange={toggle}>
      <ErrorText error={action.error} className="mb-3" />
      <div className="flex justify-end gap-2">
        <Button onClick={() => toggle(false)}>Cancel</Button>
        <Button variant="danger" busy={action.isPending} onClick={() => action.mutate()}>
          {confirmLabel}
        </Button>
      </div>
    </Dialog>
  );
}
