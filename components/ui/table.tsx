import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** `head` is a row's worth of `Th`; the children are `tr` rows of `Td`. */
export function Table({
  label,
  head,
  fixed,
  children,
}: {
  label: string;
  head: ReactNode;
  fixed?: boolean;
  children: ReactNode;
}) {
  return (
    <table aria-label={label} className={clsx('w-full', fixed && 'table-fixed')}>
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

const CELL = 'px-2 first:pl-0 last:pr-0';

export function Th({ numeric, className, ...rest }: ComponentProps<'th'> & { numeric?: boolean }) {
  const align = numeric ? 'text-right' : 'text-left';
  return (
    <th
      scope="col"
      className={clsx(CELL, 'pb-2 text-xs font-medium text-muted', align, className)}
      {...rest}
    />
  );
}

export function Td({ numeric, className, ...rest }: ComponentProps<'td'> & { numeric?: boolean }) {
  return (
    <td
      className={clsx(CELL, 'border-t py-2', numeric && 'text-right whitespace-nowrap', className)}
      {...rest}
    />
  );
}
