import type { ReactNode } from 'react';

interface PageHeaderProps {
  /** What is true, such as "checkout is down". It also names the browser's tab. */
  title: string;
  badge?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, badge, description, actions }: PageHeaderProps) {
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <title>{`${title} · kogut`}</title>
      <div className="min-w-0 flex-1 basis-72">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="text-[22px] leading-7 font-bold tracking-tight wrap-anywhere">{title}</h1>
          {badge}
        </div>
        {description && <p className="mt-0.5 text-muted wrap-anywhere">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 sm:pt-1.5">{actions}</div>}
    </div>
  );
}
