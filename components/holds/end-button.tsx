import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { holdWrites, type HoldRow } from '@/lib/holds/contracts';
import { KIND_WORDS, subjectOf } from './wording';

export function EndButton({ hold }: { hold: HoldRow }) {
  const end = useWrite(holdWrites[hold.kind].end);
  return (
    <>
      <Button
        size="sm"
        aria-label={`End now: ${KIND_WORDS[hold.kind].noun} of ${subjectOf(hold)}`}
        busy={end.isPending}
        onClick={() => end.mutate({ params: { id: hold.id } })}
      >
        End now
      </Button>
      <ErrorText error={end.error} />
    </>
  );
}
