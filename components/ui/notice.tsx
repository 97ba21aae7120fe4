import clsx from 'clsx';
import type { ReactNode } from 'react';
import { StatusMark } from './status-mark';

const TONES = {
  down: 'border-down/30 bg-down-soft',
  degraded: 'border-degraded/35 bg-degraded-soft',
  paused: 'bg-sunken',
};

interface NoticeProps {
  tone: keyof typeof TONES;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Something that needs the reader's attention, across the page. */
export function Notice({ tone, title, actions, children }: NoticeProps) {
  return (
    <div
      className={clsx('flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl border px-4 py-3', TONES[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <span aria-hidden className="flex h-5">
          <StatusMark status={tone} />
        </span>
        <div className="min-w-0 wrap-anywhere">
          <p className="font-semibold">{title}</p>
          {children && <div className="mt-0.5">{children}</div>}
        </div>
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 max-sm:pl-5">{actions}</div>}
    </div>
  );
}
