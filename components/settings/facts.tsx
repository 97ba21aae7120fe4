import type { ReactNode } from 'react';

export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="divide-y">
      {facts.map(([name, value]) => (
        <div key={name} className="flex flex-wrap gap-x-4 py-2 first:pt-0 last:pb-0">
          <dt className="w-36 shrink-0 text-muted">{name}</dt>
          <dd className="min-w-0 flex-1 basis-36 wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
