import { CalendarDays } from 'lucide-react';
import { useState } from 'react';
import { z } from 'zod';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { MINUTE } from '@/lib/platform/duration';
import { LONGEST_RANGE, resolveRange, type RangeQuery, type TimeRange } from '@/lib/platform/range';
import { useZoom } from './use-cursor';

// The dialog exists only in the browser, whose dates are in the reader's zone.
const typed = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
const read = (text: string) => new Date(text).getTime();

function midnight(daysAgo: number): number {
  const today = new Date();
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
}

const DAYS = {
  Today: () => ({ from: midnight(0), to: Math.max(Date.now(), midnight(0) + MINUTE) }),
  Yesterday: () => ({ from: midnight(1), to: midnight(0) }),
};

const moment = z
  .string()
  .refine((text) => read(text) >= 0 && read(text) < Date.UTC(9999, 0), 'must be a date and time');
const ends = z
  .object({ from: moment, to: moment })
  .refine(({ from }) => !(read(from) > Date.now()), { path: ['from'], error: 'must be in the past' })
  .refine(({ from, to }) => !(read(to) <= read(from)), { path: ['to'], error: 'must be after the start' })
  .refine(({ from, to }) => !(read(to) - read(from) > LONGEST_RANGE), {
    path: ['from'],
    error: 'a range is at most 400 days',
  });
const END_FIELD = { inputType: 'datetime-local', short: true } as const;

function RangeForm({ range, onChoose }: { range: RangeQuery; onChoose: (range: TimeRange) => void }) {
  const [shown] = useState(() => resolveRange(range, '24h', Date.now()));
  return (
    <SchemaForm
      schema={ends}
      overrides={{ from: END_FIELD, to: END_FIELD }}
      initial={{ from: typed(shown.from), to: typed(shown.to) }}
      submitLabel="Show"
      onSubmit={({ from, to }) => Promise.resolve(onChoose({ from: read(from), to: read(to) }))}
      actions={
        <div className="mr-auto flex gap-2">
          {Object.entries(DAYS).map(([name, rangeOfDay]) => (
            <Button key={name} onClick={() => onChoose(rangeOfDay())}>
              {name}
            </Button>
          ))}
        </div>
      }
    />
  );
}

export function CustomRangeButton({ range }: { range: RangeQuery }) {
  const zoom = useZoom();
  const trigger = (
    <Button variant="ghost" size="icon" aria-label="Choose dates" title="Choose dates">
      <CalendarDays />
    </Button>
  );
  return (
    <FormDialog title="Choose dates" description="In your own time zone." trigger={trigger}>
      {(close) => (
        <RangeForm
          range={range}
          onChoose={(chosen) => {
            zoom(chosen);
            close();
          }}
        />
      )}
    </FormDialog>
  );
}
