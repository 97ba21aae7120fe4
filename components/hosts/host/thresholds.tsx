import { z } from 'zod';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import type { Field } from '@/components/form/fields';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import { setHostAlerts } from '@/lib/hosts/contracts';
import { hostAlerts } from '@/lib/hosts/fields';
import type { HostDetail } from './detail';

const LIMITS = [
  ['cpu', 'CPU', '%'],
  ['memory', 'Memory', '%'],
  ['swap', 'Swap', '%'],
  ['disk', 'Disk', '%'],
  ['temperature', 'Temperature', ' °C'],
] as const;

const HINTS: Record<string, Partial<Field>> = {
  ...Object.fromEntries(
    LIMITS.map(([name, title, unit]) => [
      name,
      { title: `${title} (${unit.trim()})`, placeholder: 'Off', required: false },
    ]),
  ),
  ignoreMounts: {
    title: 'Ignored mounts',
    placeholder: '/mnt/backup, /boot',
    description: 'These never raise a disk alert.',
    required: false,
    blank: [],
  },
};

function EditThresholds({ host: { name, alerts } }: { host: HostDetail }) {
  const save = useWrite(setHostAlerts);
  return (
    <FormDialog
      title={`Thresholds of ${name}`}
      description="An alert opens when a figure stays above its threshold. An empty field turns that alert off."
      trigger={
        <Button size="sm" aria-label="Edit thresholds">
          Edit
        </Button>
      }
    >
      {(close) => (
        <SchemaForm
          schema={hostAlerts}
          overrides={HINTS}
          initial={z.object(hostAlerts.shape).parse(alerts)}
          submitLabel="Save"
          onSubmit={(body) => save.mutateAsync({ params: { name }, body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

export function Thresholds({ host }: { host: HostDetail }) {
  const { alerts, fromFile } = host;
  const canEdit = useCan('write') && !fromFile;
  return (
    <Card title="Thresholds" actions={canEdit && <EditThresholds host={host} />}>
      {fromFile && (
        <div className="mb-3">
          <LockedNotice what="host" />
        </div>
      )}
      <Facts>
        {LIMITS.map(([name, title, unit]) => (
          <Fact key={name} name={title}>
            {alerts[name] === null ? 'Off' : alerts[name] + unit}
          </Fact>
        ))}
        {alerts.ignoreMounts.length > 0 && (
          <Fact name="Ignored mounts">{alerts.ignoreMounts.join(', ')}</Fact>
        )}
      </Facts>
    </Card>
  );
}
