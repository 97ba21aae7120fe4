import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Button, type ButtonProps } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { acknowledgeIncident, type IncidentRow } from '@/lib/incidents/contracts';

export function AcknowledgeButton({
  incident,
  ...look
}: { incident: IncidentRow } & Pick<ButtonProps, 'variant' | 'size'>) {
  const acknowledge = useWrite(acknowledgeIncident);
  const canWrite = useCan('write');
  if (!canWrite || incident.resolvedAt !== null || incident.acknowledgedAt !== null) return null;
  return (
    <>
      <ErrorText error={acknowledge.error} />
      <Button
        {...look}
        title="Stops the reminders"
        busy={acknowledge.isPending}
        onClick={() => acknowledge.mutate({ params: { id: incident.id } })}
      >
        Acknowledge
      </Button>
    </>
  );
}
