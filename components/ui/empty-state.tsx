import type { ReactNode } from 'react';

/** Says why there is nothing here; the children are the one thing to do about it. */
export function EmptyState({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center py-8 text-center">
      <p className="font-medium wrap-anywhere">{title}</p>
      {description && <p className="mt-1 text-muted">{description}</p>}
      {children && <div className="mt-4 flex w-full flex-col items-center gap-3">{children}</div>}
    </div>
  );
}
