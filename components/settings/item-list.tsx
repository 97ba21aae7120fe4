import type { ReactNode } from 'react';

export function ItemList({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y rounded-xl border bg-surface px-4">
      {children}
    </ul>
  );
}

interface ItemProps {
  name: string;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Item({ name, badges, actions, children }: ItemProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 py-3">
      <div className="flex min-w-0 flex-1 basis-56 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-2">
          <span className="font-medium wrap-anywhere">{name}</span>
          {badges}
        </div>
        {children && (
          <div className="flex flex-col gap-1 text-[13px] text-muted wrap-anywhere">{children}</div>
        )}
      </div>
      {actions && <div className="flex gap-2">{actions}</div>}
    </li>
  );
}
