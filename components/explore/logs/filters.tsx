import { X } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import { OnlyFilters } from '@/components/data/only-filters';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useLazyRead } from '@/components/data/use-read';
import { INPUT_BOX, Select } from '@/components/form/inputs';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { SearchField } from '@/components/ui/search-field';
import type { LogFilter } from '@/lib/logs/contracts';
import { formatAttributes, parseAttributes, type AttributePair } from '@/lib/logs/input';
import { listServices } from '@/lib/overview/contracts';

const SEVERITY_CHOICES: Record<string, string> = {
  '': 'Any severity',
  'error,fatal': 'Errors',
  'warning,error,fatal': 'Warnings and worse',
  'info,warning,error,fatal': 'Info and worse',
  'trace,debug': 'Debug and trace',
  unknown: 'Without a severity',
};

/** The `attributes` filter with these pairs in place of any others of their keys. */
export function withPairs(attributes: string | undefined, added: AttributePair[]): string {
  const kept = parseAttributes(attributes ?? '')?.filter(([key]) => !added.some(([name]) => name === key));
  return formatAttributes([...(kept ?? []), ...added]);
}

export function Filters({ filter }: { filter: LogFilter }) {
  const {
    search = '',
    severity = '',
    service = '',
    attributes,
    environment,
    pattern,
    traceId,
    spanId,
  } = filter;
  const changeQuery = useChangeQuery();
  const replaceQuery = useChangeQuery('replace');
  const [fault, setFault] = useState<Error | null>(null);
  const listed = useLazyRead(listServices, { query: { limit: 200 } }).data?.services ?? [];
  const services = [...new Set([...listed.map(({ name }) => name), service])].filter(Boolean).sort();
  const pairs = parseAttributes(attributes ?? '') ?? [];

  function addTyped({ key, currentTarget: input }: KeyboardEvent<HTMLInputElement>) {
    if (key !== 'Enter') return;
    const typed = parseAttributes(input.value.trim());
    setFault(
      typed
        ? null
        : new Error('Write an attribute as key=value, with quotes around a value that has spaces.'),
    );
    if (!typed) return;
    changeQuery({ attributes: withPairs(attributes, typed) });
    input.value = '';
  }

  return (
    <div role="search" aria-label="Logs" className="flex flex-wrap items-center gap-2">
      <SearchField label="Search logs" value={search} onChange={(text) => replaceQuery({ search: text })} />
      <Select
        aria-label="Severity"
        className="w-44 max-sm:grow max-sm:basis-40"
        value={severity}
        onChange={({ target }) => changeQuery({ severity: target.value })}
      >
        {Object.entries({ ...SEVERITY_CHOICES, [severity]: SEVERITY_CHOICES[severity] ?? severity }).map(
          ([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ),
        )}
      </Select>
      <Select
        aria-label="Service"
        className="w-40 max-sm:grow max-sm:basis-40"
        value={service}
        onChange={({ target }) => changeQuery({ service: target.value })}
      >
        <option value="">Any service</option>
        {services.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <div className="w-48 max-sm:w-full">
        <input
          aria-label="Attribute; Enter adds it"
          placeholder="attribute=value"
          className={`${INPUT_BOX} h-9`}
          onKeyDown={addTyped}
        />
      </div>
      {pairs.map((pair, index) => (
        <Button
          key={index}
          className="max-w-full"
          onClick={() => changeQuery({ attributes: formatAttributes(pairs.toSpliced(index, 1)) })}
        >
          <span className="truncate">Only {formatAttributes([pair])}</span>
          <X className="text-muted" />
        </Button>
      ))}
      <OnlyFilters
        filters={{
          environment,
          pattern: pattern && 'one pattern',
          traceId: traceId && `trace ${traceId.slice(0, 8)}`,
          spanId: spanId && 'one span',
        }}
      />
      <ErrorText error={fault} className="w-full" />
    </div>
  );
}
