'use client';

import { useState, type ComponentProps, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';

type FormDialogProps = Omit<ComponentProps<typeof Dialog>, 'open' | 'onOpenChange' | 'children'> & {
  children: (close: () => void) => ReactNode;
};

/** A dialog whose form starts afresh at each opening, and closes it when done. */
export function FormDialog({ children, ...dialog }: FormDialogProps) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      {children(() => setOpen(false))}
    </Dialog>
  );
}
