'use client';

import { X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { useChangeQuery } from './use-change-query';

/** Names each filter that the URL sets on a list, and takes it off. */
export function OnlyFilters({ filters }: { filters: Record<string, string | undefined> }) {
  const changeQuery = useChangeQuery();
  return Object.entries(filters).map(
    ([key, name]) =>
      name && (
        <Button
          key={key}
          className="max-w-full"
          onClick={() => changeQuery({ [key]: undefined, page: undefined })}
        >
          <span className="truncate">Only {name}</span>
          <X className="text-muted" />
        </Button>
      ),
  );
}
