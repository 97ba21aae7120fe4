import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { resolveAlerts, type Incident } from '@/lib/incidents/contracts';

export function ResolveButton({ incident }: { incident: Incident }) {
  const resolve = useWrite(resolveAlerts);
  const canWrite = useCan('write');
  const ids = incident.alerts.filter(({ clearedAt }) => clearedAt === null).map(({ id }) => id);
  if (!canWrite || incident.resolvedAt !== null || ids.length === 0) return null;
  return (
    <ConfirmDialog
      trigger={<Button>Resolve</Button>}
      title={ids.length === 1 ? 'Resolve its alert?' : `Resolve its ${ids.length} alerts?`}
      description="The incident closes in your name, and channels hear that no recovery was seen. An alert whose cause is still there fires again."
      confirmLabel="Resolve"
      onConfirm={() => resolve.mutateAsync({ body: { ids } })}
    />
  );
}
