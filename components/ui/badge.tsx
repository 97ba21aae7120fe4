import clsx from 'clsx';
import type { ReactNode } from 'react';

const TONES = {
  neutral: 'bg-ink/6 text-muted',
  up: 'bg-up/12 text-up-ink',
  degraded: 'bg-degraded/15 text-degraded-ink',
  down: 'bg-down/12 text-down-ink',
};

export function Badge({ tone = 'neutral', children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  return (
    <span
      className={clsx(
        'inline-flex shrink-0 items-center gap-1 rounded-md px-2 py-0.5 text-xs font-medium whitespace-nowrap tabular-nums [&_svg]:size-3',
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}
