import { useChangeQuery } from '@/components/data/use-change-query';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/format-number';

interface ShowMoreProps {
  shown: number;
  total: number;
  /** What is counted, in the plural. */
  what: string;
  most: number;
}

export function ShowMore({ shown, total, what, most }: ShowMoreProps) {
  const changeQuery = useChangeQuery('replace');
  if (shown >= total) return null;
  return (
    <div className="mt-2 flex items-center justify-between gap-2 border-t pt-3 text-muted">
      Showing {formatCount(shown)} of {formatCount(total)} {what}
      {shown < most && (
        <Button size="sm" onClick={() => changeQuery({ limit: most })}>
          Show {total <= most ? 'all' : formatCount(most)}
        </Button>
      )}
    </div>
  );
}
