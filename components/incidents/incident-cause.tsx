import { useWrite } from '@/components/data/use-write';
import { CauseCard } from '@/components/diagnosis/cause-card';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import { useNow } from '@/components/ui/reader-clock';
import { diagnoseIncident } from '@/lib/diagnosis/contracts';
import type { Incident } from '@/lib/incidents/contracts';
import { MINUTE } from '@/lib/platform/duration';

export function IncidentCause({ incident: { id, cause, openedAt, resolvedAt } }: { incident: Incident }) {
  const diagnose = useWrite(diagnoseIncident);
  const isFresh = useNow() - openedAt < MINUTE && resolvedAt === null;
  const again = (
    <>
      <ErrorText error={diagnose.error} />
      <Button size="sm" busy={diagnose.isPending} onClick={() => diagnose.mutate({ params: { id } })}>
        {cause ? 'Diagnose again' : 'Diagnose now'}
      </Button>
    </>
  );
  if (cause) return <CauseCard diagnosis={cause} again={again} />;
  return (
    <Card title="Likely cause" actions={again}>
      <p className="text-muted">
        {isFresh
          ? 'kogut is examining the evidence. The result appears here by itself.'
          : 'This incident has not been diagnosed.'}
      </p>
    </Card>
  );
}
