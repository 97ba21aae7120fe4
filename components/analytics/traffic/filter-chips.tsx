import { X } from 'lucide-react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { Button } from '@/components/ui/button';
import { FILTER_OF, type Filters, type ListName } from '@/lib/analytics/traffic/contracts';
import { labelOf, LISTS } from './lists';

export function FilterChips({ filters }: { filters: Filters }) {
  const changeQuery = useChangeQuery();
  const chips = (Object.keys(FILTER_OF) as ListName[]).flatMap((list) => {
    const name = filters[FILTER_OF[list]];
    return name === undefined ? [] : [{ list, name }];
  });
  const remove = (removed: typeof chips) =>
    changeQuery(Object.fromEntries(removed.map(({ list }) => [FILTER_OF[list], undefined])));
  if (chips.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Filters"
      className="z-10 -my-2 flex flex-wrap gap-2 bg-page py-2 md:sticky md:top-0"
    >
      {chips.map(({ list, name }) => (
        <Button
          key={list}
          size="sm"
          title={name}
          className="max-w-full sm:max-w-96"
          onClick={() => remove([{ list, name }])}
        >
          <span className="sr-only">Remove filter: </span>
          <span className="font-normal text-muted">{LISTS[list].one} is</span>{' '}
          <bdi className="truncate" suppressHydrationWarning>
            {labelOf(list, name)}
          </bdi>
          <X className="text-muted" />
        </Button>
      ))}
      {chips.length > 1 && (
        <Button size="sm" variant="ghost" onClick={() => remove(chips)}>
          Clear all
        </Button>
      )}
    </div>
  );
}
