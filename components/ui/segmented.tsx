'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';

interface SegmentedProps<Value> {
  label: string;
  options: readonly { value: Value; label: ReactNode }[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <div role="group" aria-label={label} className="inline-flex flex-wrap rounded-lg bg-ink/6 p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className={clsx(
            'flex h-8 items-center gap-1.5 rounded-md px-2.5 font-medium',
            option.value === value ? 'bg-surface shadow-xs dark:bg-line-strong' : 'text-muted hover:text-ink',
          )}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
