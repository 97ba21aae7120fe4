import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from '@/components/data/link';

interface TabBarProps {
  label: string;
  tabs: { label: string; href: string; current: boolean }[];
  /** Shown opposite the tabs. */
  children?: ReactNode;
}

/** Links to the screens of one subject. */
export function TabBar({ label, tabs, children }: TabBarProps) {
  return (
    <div className="flex flex-wrap-reverse items-center justify-between gap-x-6 gap-y-1 border-b">
      <nav aria-label={label} className="-mb-px flex gap-5">
        {tabs.map((tab) => (
          <Link
            key={tab.label}
            href={tab.href}
            aria-current={tab.current ? 'page' : undefined}
            className={clsx(
              'flex h-11 items-center border-b-2 font-medium',
              tab.current ? 'border-ink' : 'border-transparent text-muted hover:text-ink',
            )}
          >
            {tab.label}
          </Link>
        ))}
      </nav>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </div>
  );
}
