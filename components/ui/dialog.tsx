'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from './button';

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** The button that opens it, and gets the focus back. */
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  wide?: boolean;
  /** Mounted only while open. */
  children: ReactNode;
}

export function Dialog({ title, description, trigger, open, onOpenChange, wide, children }: DialogProps) {
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-scrim p-3 sm:py-[10vh]">
          <Primitive.Content
            {...(!description && { 'aria-describedby': undefined })}
            // A stray tap must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            className={clsx(
              'relative mx-auto rounded-xl border bg-surface p-5 shadow-xl outline-none',
              wide ? 'max-w-2xl' : 'max-w-lg',
            )}
          >
            <Primitive.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 text-muted wrap-anywhere">
                {description}
              </Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-3 right-3">
                <X />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
