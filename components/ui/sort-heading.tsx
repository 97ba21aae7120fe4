import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Th } from './table';

interface SortHeadingProps extends ComponentProps<typeof Th> {
  /** Absent while another column decides the order. */
  order: 'asc' | 'desc' | undefined;
  onSort: () => void;
}

export function SortHeading({ order, onSort, children, ...rest }: SortHeadingProps) {
  const Arrow = order === 'asc' ? ArrowUp : ArrowDown;
  return (
    <Th {...rest} aria-sort={order && `${order}ending`}>
      <button
        type="button"
        onClick={onSort}
        className="inline-flex min-h-6 min-w-6 items-center gap-1 hover:text-ink"
      >
        {children}
        {order && <Arrow className="size-3 shrink-0" />}
      </button>
    </Th>
  );
}
