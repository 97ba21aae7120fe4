import type { ReactNode } from 'react';
import { Button } from './button';
import { formatCount } from './format-number';

interface Step {
  label: string;
  /** Absent at that end of the list. */
  go: (() => void) | undefined;
}

export function Pager({ back, forward, children }: { back: Step; forward: Step; children?: ReactNode }) {
  if (!back.go && !forward.go) return null;
  return (
    <div className="flex items-center gap-2 border-t pt-3">
      <p className="flex-1 text-muted tabular-nums">{children}</p>
      {[back, forward].map(({ label, go }) => (
        <Button key={label} size="sm" disabled={!go} onClick={go}>
          {label}
        </Button>
      ))}
    </div>
  );
}

interface NumberedPagerProps {
  offset: number;
  limit: number;
  total: number;
  onPage: (page: number) => void;
}

export function NumberedPager({ offset, limit, total, onPage }: NumberedPagerProps) {
  const page = offset / limit + 1;
  const lastPage = Math.max(1, Math.ceil(total / limit));
  function turnTo(wanted: number) {
    onPage(wanted);
    scrollTo({ top: 0 });
  }
  return (
    <Pager
      back={{ label: 'Previous', go: page > 1 ? () => turnTo(Math.min(page - 1, lastPage)) : undefined }}
      forward={{ label: 'Next', go: page < lastPage ? () => turnTo(page + 1) : undefined }}
    >
      {offset < total &&
        `${formatCount(offset + 1)}–${formatCount(Math.min(offset + limit, total))} of ${formatCount(total)}`}
    </Pager>
  );
}
