import { Globe } from 'lucide-react';
import type { ComponentProps } from 'react';
import { FormDialog } from '@/components/form/form-dialog';

/** A dialog for text that goes on the status page, which it says before the first field. */
export function PublicDialog({ children, ...dialog }: ComponentProps<typeof FormDialog>) {
  return (
    <FormDialog {...dialog}>
      {(close) => (
        <div className="flex flex-col gap-4 [&_textarea]:min-h-28 [&_textarea]:font-sans">
          <p className="flex items-start gap-2 rounded-lg border border-line-strong bg-sunken px-3 py-2">
            <Globe className="mt-0.5 size-4 shrink-0" />
            <span>
              <strong className="font-semibold">This is public.</strong> Anyone can read it on the status
              page.
            </span>
          </p>
          {children(close)}
        </div>
      )}
    </FormDialog>
  );
}
