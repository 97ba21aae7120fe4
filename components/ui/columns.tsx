import type { ReactNode } from 'react';

/** Cards in a main column, with a narrower one beside it where there is room and below it where not. */
export function Columns({ aside, children }: { aside: ReactNode; children: ReactNode }) {
  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_23rem]">
      <div className="flex flex-col gap-4">{children}</div>
      <div className="flex flex-col gap-4">{aside}</div>
    </div>
  );
}
