import clsx from 'clsx';
import { useState, type SubmitEvent } from 'react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { INPUT_BOX } from '@/components/form/inputs';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { Segmented } from '@/components/ui/segmented';
import { durationField } from '@/lib/traces/contracts';
import type { Selection } from './selection';

const OUTCOMES = [
  { value: '', label: 'All' },
  { value: 'true', label: 'Failed' },
] as const;

const BOUNDS = [
  { name: 'durFrom', label: 'At least', example: '500ms' },
  { name: 'durTo', label: 'At most', example: '2s' },
] as const;

export function SearchForm({ selection }: { selection: Selection }) {
  const changeQuery = useChangeQuery();
  const [refused, setRefused] = useState<(typeof BOUNDS)[number]>();
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    const wrong = BOUNDS.find(({ name }) => typed[name] && !durationField.safeParse(typed[name]).success);
    setRefused(wrong);
    if (!wrong) changeQuery({ ...typed, cursor: undefined });
  }
  return (
    <form
      role="search"
      aria-label="Traces"
      onSubmit={submit}
      className="mb-3 flex flex-wrap items-center gap-2"
    >
      <input
        key={selection.search}
        name="search"
        type="search"
        aria-label="Trace id, attribute value or key=value"
        placeholder="Trace id, attribute value or key=value"
        maxLength={2000}
        defaultValue={selection.search}
        className={clsx(INPUT_BOX, 'h-9 flex-[4] basis-72')}
      />
      {BOUNDS.map(({ name, label, example }) => (
        <input
          key={name + selection[name]}
          name={name}
          aria-label={label}
          aria-invalid={refused?.name === name}
          placeholder={`${label} ${example}`}
          defaultValue={selection[name] === undefined ? '' : `${selection[name]}ms`}
          className={clsx(INPUT_BOX, 'h-9 flex-1 basis-32')}
        />
      ))}
      <Segmented
        label="Outcome"
        options={OUTCOMES}
        value={selection.failed === 'false' ? undefined : (selection.failed ?? '')}
        onChange={(failed) => changeQuery({ failed, cursor: undefined })}
      />
      <Button type="submit" variant="primary">
        Search
      </Button>
      <ErrorText
        className="w-full"
        error={
          refused ? new Error(`“${refused.label}” must be a duration, such as ${refused.example}`) : null
        }
      />
    </form>
  );
}
